/* dealproof in your own process: any call of dealproof.proto by its name, with no server.
 *
 *   int print(void* user, const char* response, size_t size) { return puts(response) < 0; }
 *
 *   const char* request = "{\"instance\": {\"preset\": \"golf\", \"deal\": \"2\"}}";
 *   dealproof_call(NULL, "Solve", DEALPROOF_JSON, request, strlen(request), print, NULL, NULL);
 *
 * Any number of threads may make calls at once. c-library.md says how memory is bounded. */
#ifndef DEALPROOF_H
#define DEALPROOF_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-use-using) */

/* The numbers are gRPC's. "Undecided" is an answer, and comes with DEALPROOF_OK. */
typedef enum dealproof_code {
  DEALPROOF_OK = 0,
  DEALPROOF_CANCELLED = 1,
  DEALPROOF_INVALID_ARGUMENT = 3,
  DEALPROOF_DEADLINE_EXCEEDED = 4,
  DEALPROOF_RESOURCE_EXHAUSTED = 8,
  DEALPROOF_INTERNAL = 13
} dealproof_code;

/* Of a request and its responses: Protobuf's JSON, or its binary wire format. */
typedef enum dealproof_format { DEALPROOF_JSON = 1, DEALPROOF_WIRE = 2 } dealproof_format;

/* Why a call failed. No member is NULL. */
typedef struct dealproof_error {
  const char* reason;  /* For programs: "BAD_INPUT", for example. */
  const char* field;   /* The field at fault, such as "instance.preset", or "". */
  const char* message; /* For people, in UTF-8. */
} dealproof_error;

/* The limits of some calls, and the means to cancel them. */
typedef struct dealproof_context dealproof_context;

/* Takes one response, on the thread that made the call. Its bytes are followed by a zero byte, and
 * last until the callback returns. Return 0 to go on, and anything else to cancel this call. */
typedef int (*dealproof_callback)(void* user, const char* response, size_t size);

/* Makes the call that is named as in dealproof.proto, and returns when it has ended. With a NULL
 * context it has the default limits. If `error` is not NULL, *error becomes NULL on success, and
 * otherwise an error for dealproof_error_free. */
dealproof_code dealproof_call(const dealproof_context* context, const char* name,
                              dealproof_format format, const void* request, size_t size,
                              dealproof_callback callback, void* user, dealproof_error** error);

/* It takes NULL too. */
void dealproof_error_free(dealproof_error* error);

/* NULL if memory has run out. */
dealproof_context* dealproof_context_new(void);

/* Once its calls have returned. It takes NULL too. */
void dealproof_context_free(dealproof_context* context);

/* While the context has no call, sets one of these fields of the message Limits: "threads",
 * "instance_memory_bytes", "proof_bytes", "cards", "piles", "edges" and "players". */
dealproof_code dealproof_set_limit(dealproof_context* context, const char* name, int64_t value,
                                   dealproof_error** error);

/* Cancels the context's calls, those that are running and those still to come. It returns at once,
 * and may be called from any thread, and from a signal handler. */
void dealproof_cancel(dealproof_context* context);

/* NOLINTEND(modernize-use-using) */
#ifdef __cplusplus
}
#endif

#endif /* DEALPROOF_H */
