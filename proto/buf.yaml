version: v2
modules:
  - path: .
    excludes:
      - standard
lint:
  use:
    - STANDARD
    - COMMENT_ENUM
    - COMMENT_MESSAGE
    - COMMENT_RPC
    - COMMENT_SERVICE
breaking:
  use:
    - FILE
  # released.binpb lacks these options, so buf takes any value for a change. Until it is renewed,
  # tests/fronts/stubs.sh holds the generated names instead.
  except:
    - FILE_SAME_GO_PACKAGE
    - FILE_SAME_JAVA_OUTER_CLASSNAME
    - FILE_SAME_JAVA_PACKAGE
