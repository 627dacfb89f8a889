"""The least that a Python gRPC server can do: send the request's bytes back."""

from concurrent.futures import ThreadPoolExecutor

import grpc

if __name__ == "__main__":
    server = grpc.server(ThreadPoolExecutor(4))
    echo = {"Echo": grpc.unary_unary_rpc_method_handler(lambda request, _: request)}
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler("bench", echo)])
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    print(f"Echoing on 127.0.0.1:{port}.", flush=True)
    server.wait_for_termination()
