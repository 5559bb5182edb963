"""Gets a winnable deal of The Game from a server, and a hint for its first move.

Generate the stubs once, from the root of the repository, and run:

    protoc -I proto --python_out=STUBS --grpc_out=STUBS \\
        --plugin=protoc-gen-grpc=/usr/bin/grpc_python_plugin dealproof/v1/dealproof.proto
    PYTHONPATH=STUBS python3 examples/python/winnable_deal.py 127.0.0.1:50051

On Debian it needs python3-grpcio and python3-protobuf. Debian 12's python3-grpc-tools is too old
for this proto.
"""

import sys

import grpc
from dealproof.v1 import dealproof_pb2 as v1
from dealproof.v1 import dealproof_pb2_grpc


def main(address: str) -> None:
    with grpc.insecure_channel(address) as channel:
        service = dealproof_pb2_grpc.DealproofServiceStub(channel)
        request = v1.DealRequest(instance=v1.Instance(preset="the-game"), winnable=True)
        # A response without an instance reports a deal that was skipped.
        deal = next(d for d in service.Deal(request, timeout=30) if d.HasField("instance"))
        print(f"deal {deal.deal} is winnable")

        hints = service.Analyze(v1.AnalyzeRequest(instance=deal.instance), timeout=30)
        move = hints.recommended.the_game
        print(f"start with {move.card} on pile {move.pile}")


if __name__ == "__main__":
    main(sys.argv[1])
