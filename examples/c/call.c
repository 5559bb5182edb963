/* Makes one call in this process, and prints each response. Ctrl-C cancels it.
 *
 *   cc call.c -o call $(pkg-config --cflags --libs dealproof)
 *   ./call Solve '{"instance": {"preset": "golf", "deal": "2"}}' */

#include <dealproof.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static dealproof_context* context;

static void cancel(int signal_number) {
  (void)signal_number;
  dealproof_cancel(context); /* NOLINT(bugprone-signal-handler): the header allows it. */
}

static int print(void* file, const char* response, size_t size) {
  return fprintf(file, "%.*s\n", (int)size, response) < 0;
}

int main(int argc, char** argv) {
  if (argc != 3) {
    fputs("usage: call NAME JSON\n", stderr);
    return 2;
  }
  context = dealproof_context_new();
  dealproof_set_limit(context, "instance_memory_bytes", 256 << 20, NULL);
  signal(SIGINT, cancel);

  dealproof_error* error = NULL;
  const dealproof_code code = dealproof_call(context, argv[1], DEALPROOF_JSON, argv[2],
                                             strlen(argv[2]), print, stdout, &error);
  if (code != DEALPROOF_OK) fprintf(stderr, "%s: %s\n", error->reason, error->message);

  signal(SIGINT, SIG_DFL);
  dealproof_error_free(error);
  dealproof_context_free(context);
  return code == DEALPROOF_OK ? 0 : 1;
}
