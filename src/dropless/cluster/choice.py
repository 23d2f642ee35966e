"""Chooses the engine and the source of the images from what the machine has, without a flag."""

from dropless.cluster import bundled, engine, nodes, packaged
from dropless.cluster.engine import Engine
from dropless.cluster.programs import Report
from dropless.cluster.source import Source
from dropless.errors import ClusterError


def running_engines() -> list[Engine]:
    """The one to use comes first."""
    if private := packaged.running_engine():
        return [private]
    engines = [each for each in engine.installed() if each.complaint() is None]
    return sorted(engines, key=lambda each: not any(node.ours for node in nodes.find(each)))


def require_engine() -> None:
    """Quick, and starts nothing."""
    if not packaged.can_start_engine() and not running_engines():
        raise engine.unavailable()


def choose_engine(report: Report) -> Engine:
    if engines := running_engines():
        return engines[0]
    if packaged.can_start_engine():
        return packaged.start_engine(report)
    raise engine.unavailable()


def choose_source(chosen: Engine, report: Report) -> Source:
    """Returns with the images that `up` needs in the engine."""
    stock, built = Source(chosen), packaged.PackagedSource(chosen)
    if packed := bundled.load(stock, report) or bundled.load(built, report):
        return packed
    if built.is_settled():
        built.fetch(report)
        return built
    try:
        stock.fetch(report)
    except ClusterError as failed_pull:
        if not built.is_possible():
            raise
        report(f"{failed_pull.cause}\nBuilding the images from packages instead")
        try:
            built.fetch(report)
        except ClusterError as error:
            cause = f"{failed_pull.cause}\nBuilding from packages failed too. {error.cause}"
            raise ClusterError(cause, failed_pull.cure) from None
        return built
    return stock
