"""What a key offers beside its interview: the taxa still in the running, its characters, a lookup and a comparison."""
