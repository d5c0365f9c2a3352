"""Loading weights, devices and threads, and the sentence encoder."""
