"""The log reader: one pod on each node, which reads the containers' log files there."""
