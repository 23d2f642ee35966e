"""What a PodDisruptionBudget allows (pkg/controller/disruption/disruption.go and the eviction handler)."""

from dataclasses import dataclass

from dropless.errors import BadInput
from dropless.model.spec import Spec, of_total, section


@dataclass(frozen=True, kw_only=True)
class Budget:
    min_available: int | str | None = None
    max_unavailable: int | str | None = None
    always_allow: bool = False  # its unhealthyPodEvictionPolicy is AlwaysAllow

    def __post_init__(self) -> None:
        if self.min_available is not None and self.max_unavailable is not None:
            raise BadInput("minAvailable and maxUnavailable are both set.", "Keep one of them.")
        for key, amount in (("minAvailable", self.min_available), ("maxUnavailable", self.max_unavailable)):
            of_hundred = 0 if amount is None else of_total(key, amount, 100, round_up=True)
            if isinstance(amount, str) and of_hundred > 100:
                raise BadInput(f"{key} is {amount}.", "Give a percentage of at most 100%.")

    @classmethod
    def of(cls, budget: Spec) -> Budget:
        spec = section(budget, "spec")
        return cls(
            min_available=spec.get("minAvailable"),
            max_unavailable=spec.get("maxUnavailable"),
            always_allow=spec.get("unhealthyPodEvictionPolicy") == "AlwaysAllow",
        )

    def desired(self, replicas: int) -> int:
        """How many pods must stay healthy. Percentages round up in both fields."""
        if self.max_unavailable is not None:
            return max(
                0, replicas - of_total("maxUnavailable", self.max_unavailable, replicas, round_up=True)
            )
        return of_total("minAvailable", self.min_available or 0, replicas, round_up=True)

    def allowed(self, replicas: int, healthy: int | None = None) -> int:
        """Healthy means Ready, not being deleted, and not just granted an eviction."""
        if not replicas or (self.min_available is None and self.max_unavailable is None):
            return 0  # the controller expects no pods, and then allows nothing
        return max(0, (replicas if healthy is None else healthy) - self.desired(replicas))

    def evicts_unready(self, replicas: int, healthy: int) -> bool:
        """Whether a pod that runs but is not Ready may be evicted."""
        return (
            self.always_allow or 0 < self.desired(replicas) <= healthy or self.allowed(replicas, healthy) > 0
        )
