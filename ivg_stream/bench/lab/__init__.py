"""The latency lab: comparing arms, sweeping delays and profiling endpoints."""
