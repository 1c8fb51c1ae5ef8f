"""Games in process, with no server: playouts, simulations and staged positions."""
