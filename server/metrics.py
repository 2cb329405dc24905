"""The Prometheus metrics of a server."""

import os
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial

from prometheus_client import CollectorRegistry, Counter, Histogram, Metric, ProcessCollector, values
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from funjai.server.limits import CLIENT_TIMEOUT_SECONDS
from funjai.server.scheduler import Scheduler

_EXTRA_BUCKETS_SECONDS = (15, 20, 30, 60)


_DIRECTORY_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"


def enable_multiprocess_metrics(directory: str, worker_index: int) -> None:
    """Keep this worker's counts in files of `directory`, which its replacement continues."""
    os.environ[_DIRECTORY_VARIABLE] = directory
    values.ValueClass = values.MultiProcessValue(lambda: worker_index)  # type: ignore[no-untyped-call]


class Metrics(Collector):
    """Owns the Prometheus `registry`, with the metrics of the calls, of `scheduler` and of the process."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler, self.registry = scheduler, CollectorRegistry()
        self.registry.register(self)
        own_registry = self.registry  # For the metrics that this process counts.
        if scheduler.table.worker_count > 1 and _DIRECTORY_VARIABLE in os.environ:
            own_registry = CollectorRegistry()
            MultiProcessCollector(self.registry)  # type: ignore[no-untyped-call]
        max_call_seconds = scheduler.limits.max_time_ms / 1000 + CLIENT_TIMEOUT_SECONDS
        buckets = sorted({*Histogram.DEFAULT_BUCKETS, *_EXTRA_BUCKETS_SECONDS, max_call_seconds})
        call_counter = Counter("funjai_calls", "Calls answered", ["method", "code"], registry=own_registry)
        duration_histogram = Histogram(
            "funjai_call_seconds", "Time to answer", ["method"], registry=own_registry, buckets=buckets
        )
        self._get_call_counter, self._get_duration_histogram = (
            cache(call_counter.labels),
            cache(duration_histogram.labels),
        )
        self._simulation_counter = Counter("funjai_simulations", "Simulations run", registry=own_registry)
        self._dropped_connection_counter = Counter(
            "funjai_dropped_connections",
            "Idle or stalled connections closed",
            ["port"],
            registry=own_registry,
        )

    def record_dropped_connection(self, transport_name: str) -> None:
        """Count a connection that the server closed. `transport_name` is "grpc" or "http"."""
        self._dropped_connection_counter.labels(transport_name).inc()

    def record_call(self, method: str, code: str, elapsed_seconds: float, simulation_count: int) -> None:
        """Count a call of `method` that ended with the status `code`, with its duration and simulations."""
        self._get_call_counter(method, code).inc()
        self._get_duration_histogram(method).observe(elapsed_seconds)
        self._simulation_counter.inc(simulation_count)

    def collect(self) -> Iterator[Metric]:
        """Yield the current metrics of all workers. Prometheus calls this for every scrape."""
        table = self._scheduler.table
        yield GaugeMetricFamily("funjai_searches", "Calls that search or wait to", sum(table.permit_counts))
        yield GaugeMetricFamily(
            "funjai_searches_waiting", "Searches that wait for a core", sum(table.queued_counts)
        )
        yield CounterMetricFamily(
            "funjai_core_seconds", "Time that searches held cores", sum(table.core_nanoseconds) / 1e9
        )
        yield from _collect_process_metrics([pid for pid in table.pids if pid] or [os.getpid()])


def _collect_process_metrics(pids: list[int]) -> Iterator[Metric]:
    """Yield the standard `process_*` metrics, combined over the processes `pids`."""
    families_by_name: dict[str, list[Metric]] = defaultdict(list)
    for pid in pids:
        for family in ProcessCollector(pid=partial(str, pid), registry=None).collect():
            families_by_name[family.name].append(family)
    for name, families in families_by_name.items():
        combine = min if name == "process_start_time_seconds" else sum
        first_family = families[0]
        value = combine(family.samples[0].value for family in families)
        first_family.samples = [first_family.samples[0]._replace(value=value)]
        yield first_family
