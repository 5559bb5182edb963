// Solves a deal over HTTP with Connect's own client, and then streams a survey.
//
// In a folder with this file, where PROTO is the repository's proto/ or the installed include/:
//
//   npm init -y && npm pkg set type=module
//   npm install @connectrpc/connect @connectrpc/connect-node @bufbuild/protobuf
//   npm install --save-dev @bufbuild/protoc-gen-es
//   npx -c 'protoc -I PROTO --es_out=. dealproof/v1/dealproof.proto'
//   node solve_deals.js http://127.0.0.1:8080

import { createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-node";

import { DealproofService, Verdict } from "./dealproof/v1/dealproof_pb.js";

const baseUrl = process.argv[2] ?? "http://127.0.0.1:8080";
const transport = createConnectTransport({ baseUrl, httpVersion: "1.1", defaultTimeoutMs: 30_000 });
const service = createClient(DealproofService, transport);

const { result } = await service.solve({
  instance: { preset: "golf", cards: { case: "deal", value: "2" } },
});
console.log(`deal 2 is ${Verdict[result?.verdict ?? Verdict.UNSPECIFIED]}`);

const survey = service.survey({ instance: { preset: "golf" }, firstDeal: "1", lastDeal: "10" });
for await (const { verdicts } of survey) {
  for (const { deal, verdict } of verdicts) {
    if (verdict === Verdict.WINNABLE) console.log(`deal ${deal} can be won`);
  }
}
