"""What the chat is made of: events that come in, and screens that go out."""
