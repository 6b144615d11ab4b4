# Cases are spread over a running Ray cluster. It needs the `ray` extra.
kind: ray
