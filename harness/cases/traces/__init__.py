"""The one reader of traces: from the spans of any format to a case that replays the recorded call."""
