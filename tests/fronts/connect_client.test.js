// Connect's own client against a real server, in JSON and in binary. stubs.sh runs it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-node";

import { DealproofService, Outcome, Verdict } from "./dealproof/v1/dealproof_pb.js";
import { BadRequestSchema } from "./google/rpc/error_details_pb.js";

const golf = (deal) => ({ preset: "golf", cards: { case: "deal", value: deal } });
const endlessSurvey = { instance: { preset: "golf" }, firstDeal: "1", lastDeal: "99999999" };

async function all(stream) {
  const responses = [];
  for await (const response of stream) responses.push(response);
  return responses;
}

for (const useBinaryFormat of [false, true]) {
  const codec = useBinaryFormat ? "binary" : "JSON";
  const baseUrl = process.env.SERVER_URL;
  const service = createClient(
    DealproofService,
    createConnectTransport({ baseUrl, httpVersion: "1.1", useBinaryFormat }),
  );

  test(`a win replays, in ${codec}`, async () => {
    const { result } = await service.solve({ instance: golf("2") });
    assert.equal(result.verdict, Verdict.WINNABLE);
    const replay = await service.verify({ instance: golf("2"), playOrder: result.playOrder });
    assert.equal(replay.outcome, Outcome.WINS);
  });

  test(`a streamed certificate proves its loss, in ${codec}`, async () => {
    const parts = (await all(service.certify({ instance: golf("1") }))).map(({ part }) => part);
    const pieces = parts.filter((part) => part.case === "certificate").map((part) => part.value);
    const check = await service.verify({ instance: golf("1"), certificate: Buffer.concat(pieces) });
    assert.equal(check.outcome, Outcome.LOSS_PROVED);
  });

  test(`errors name the field, in ${codec}`, async () => {
    const namesTheDeal = (error) => {
      assert.ok(error instanceof ConnectError);
      assert.equal(error.code, Code.InvalidArgument);
      const [bad] = error.findDetails(BadRequestSchema);
      assert.equal(bad.fieldViolations[0].field, "instance.deal");
      assert.ok(error.metadata.has("x-request-id"));
      return true;
    };
    await assert.rejects(service.solve({ instance: golf("x") }), namesTheDeal);
    await assert.rejects(all(service.certify({ instance: golf("x") })), namesTheDeal);
  });

  test(`a stream ends at its deadline or when it is cancelled, in ${codec}`, async () => {
    const late = service.survey(endlessSurvey, { timeoutMs: 100 });
    await assert.rejects(all(late), { code: Code.DeadlineExceeded });
    const cancel = new AbortController();
    const cancelled = async () => {
      for await (const { verdicts } of service.survey(endlessSurvey, { signal: cancel.signal })) {
        if (verdicts.length > 0) cancel.abort();
      }
    };
    await assert.rejects(cancelled, { code: Code.Canceled });
  });
}
