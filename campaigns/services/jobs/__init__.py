"""Work that is too long for a request, and so is done by a worker."""
