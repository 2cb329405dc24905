"""The RPC handlers, in groups. They are independent of the transport, and run on pool threads."""
