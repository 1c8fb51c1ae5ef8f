"""Version 1 of the API: the .proto files and the code generated from them."""
