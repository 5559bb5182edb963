// Calls the server that the page came from, by the Connect protocol in JSON.

/** @import {Calls} from "./messages.js" */

const PATIENCE_MILLISECONDS = 20000;

/** Something that cannot be done, with the cause in words for the player. */
export class Refusal extends Error {}

export class ServerGone extends Error {}

/**
 * @template {keyof Calls} Method
 * @param {Method} method
 * @param {Calls[Method][0]} request
 * @param {AbortSignal} [signal] For a call that may take long. Raising it cancels the call.
 * @returns {Promise<Calls[Method][1]>}
 */
export async function call(method, request, signal) {
  let response;
  let body;
  try {
    response = await fetch(`dealproof.v1.DealproofService/${method}`, {
      method: "POST",
      headers: {"Content-Type": "application/json"},
      body: JSON.stringify(request),
      signal: signal ?? AbortSignal.timeout(PATIENCE_MILLISECONDS),
    });
    body = await response.json();
  } catch (cause) {
    signal?.throwIfAborted();
    throw new ServerGone("", {cause});
  }
  signal?.throwIfAborted();
  if (response.ok) return body;
  if (body.code === "unavailable") throw new ServerGone();
  // The player knows nothing of the request's fields.
  throw new Refusal(String(body.message ?? body.code).replace(/^instance(\.text|\.deal)?: /, "")
      .replace(/^instance\.(\w+\.)*/, ""));
}
