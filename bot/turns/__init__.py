"""How features are reached: a route finds the handler, and the handler takes its turn."""
