# From the root of the repository:  docker build -f docker/Dockerfile -t dealproof .
ARG BASE_IMAGE=debian:bookworm-slim

FROM ${BASE_IMAGE} AS build
COPY scripts/packages.txt /src/scripts/
RUN apt-get update \
 && sed -n 's/^\(build\|package\): //p' /src/scripts/packages.txt \
  | DEBIAN_FRONTEND=noninteractive xargs apt-get install -y --no-install-recommends
COPY . /src
RUN cmake -S /src -B /build -G Ninja \
 && cmake --build /build --parallel "$(nproc)" \
 && cd /build && cpack && mv dealproof_*.deb /dealproof.deb

# The package's dependencies are exactly the runtime libraries.
FROM ${BASE_IMAGE}
COPY --from=build /dealproof.deb /tmp/
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends /tmp/dealproof.deb \
 && apt-get clean \
 && rm -rf /tmp/* /var/lib/apt/lists/* /var/cache/debconf/*-old /usr/include/dealproof \
           /usr/lib/*/libdealproof_api.a /usr/lib/libdealproof_api.a \
 && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin dealproof
USER 10001
ENV DEALPROOF_LISTEN=0.0.0.0:50051 DEALPROOF_HTTP_LISTEN=0.0.0.0:8080 DEALPROOF_LOG_FORMAT=json
# `docker stop` kills after 10 s, and the last calls must be told before that.
ENV DEALPROOF_DRAIN_SECONDS=7
EXPOSE 50051 8080
HEALTHCHECK --interval=10s --timeout=6s CMD ["dealproof", "health", "--server", "127.0.0.1:50051"]
CMD ["dealproof-server"]
