"""The neural network as an `Evaluator`."""

from dataclasses import dataclass, field

from funjai.network import forward
from funjai.network.calibration import Calibration
from funjai.network.weights import Weights, load_shipped_weights
from funjai.search.evaluator import Evaluator


@dataclass(frozen=True)
class NetworkEvaluator(Evaluator[forward.Network]):
    """Evaluates with `weights`, or with the shipped weights, which are loaded on first use."""

    weights: Weights | None = field(default=None, repr=False)

    evaluate_position = staticmethod(forward.evaluate_position)
    get_policy_logit = staticmethod(forward.get_policy_logit)
    get_belief_logit = staticmethod(forward.get_belief_logit)

    def _get_weights(self) -> Weights:
        """Return `weights`, or the shipped weights if it is None."""
        return self.weights or load_shipped_weights()

    def create_model(self) -> forward.Network:
        """Return a `Network` of the weights, for one thread."""
        return forward.create_network(self._get_weights())

    def get_parameter_digest(self) -> str:
        """Return the SHA-256 of the weights' tensors, in hexadecimal."""
        return self._get_weights().digest

    @property
    def calibration(self) -> Calibration:
        """The calibration that is stored with the weights."""
        return self._get_weights().calibration


SHIPPED_EVALUATOR = NetworkEvaluator()
