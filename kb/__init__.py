"""What a knowledge base is, and how files become one."""
