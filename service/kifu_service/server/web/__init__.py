"""The web server: the browser app, and the API by Connect and gRPC-Web."""
