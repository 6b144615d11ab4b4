"""Runs a job on a two-node Ray cluster, kills a worker midway, and prints what happened. Takes a folder."""

import asyncio
import json
import os
import signal
import sys
import threading
from pathlib import Path

import ray
from ray.cluster_utils import Cluster

from tests.experiment import sampling_work
from tests.server import Server

COUNT = 60
plain_work = sampling_work.work


async def noting_work(case, runtime, repeats):
    """Leaves a file named after the worker that it ran on."""
    Path(runtime.settings.cache.dir, f"{os.getpid()}.{ray.get_runtime_context().get_node_id()}.worker").touch()
    return await plain_work(case, runtime, repeats)


def main(folder):
    def script(request):
        if len(server.requests) >= 80 and once.acquire(blocking=False):  # Requests are served on many threads.
            killed.append(int(next(folder.glob("*.worker")).name.split(".")[0]))
            os.kill(killed[0], signal.SIGKILL)
        return sampling_work.echo(request)

    once = threading.Lock()
    killed, node = [], {"num_cpus": 1, "object_store_memory": 80_000_000}
    cluster = Cluster(initialize_head=True, head_node_args={**node, "include_dashboard": False})
    try:
        cluster.add_node(**node)
        sampling_work.work = noting_work
        with Server(script, latency=0.02) as server:
            job = sampling_work.cases(COUNT), folder / "run", {"url": server.url, "concurrency": 4}
            settings = {"executor": {"kind": "ray", "address": cluster.address}, "cache": {"dir": folder}}
            capped = asyncio.run(sampling_work.run(*job, budget={"max_calls": 30}, **settings))
            at_cap = len(server.requests)
            for file in folder.glob("*.worker"):
                file.unlink()
            run = asyncio.run(sampling_work.run(*job, resume=True, **settings))
    finally:
        cluster.shutdown()
    workers = [file.name.split(".") for file in folder.glob("*.worker")]
    report = {"stopped": capped.info.stopped, "at_cap": at_cap, "asked": len(server.requests), "killed": len(killed)}
    report |= {"workers": len(workers), "nodes": len({worker[1] for worker in workers}), "complete": run.complete}
    (folder / "report.json").write_text(json.dumps(report))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
