"""The bundled games, one package each. Each package exports its `RULES`."""
