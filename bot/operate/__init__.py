"""What operators do in the chat: upload, publish, manage and count."""
