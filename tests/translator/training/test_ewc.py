import pytest
import torch
from tiny_translator import DOMAIN_WORDS, GENERIC_WORDS, TRAINING, toy_pairs

from joblingua.translator.training.adaptation import Adapter, Corpora, Mix
from joblingua.translator.training.curves import read_curve
from joblingua.translator.training.ewc import Consolidation, empirical_fisher
from joblingua.translator.training.sockeye.adapting import SockeyeStart
from joblingua.translator.training.sockeye.options import AdaptationTraining


def test_the_penalty_and_its_gradient():
    model = torch.nn.Linear(2, 1, bias=False)
    model.weight.data = torch.tensor([[2.0, -1.0]])
    model.weight.grad = torch.tensor([[1.0, 1.0]])
    ewc = Consolidation({"weight": torch.tensor([[1.0, 1.0]])}, {"weight": torch.tensor([[3.0, 0.5]])}, weight=10)
    assert ewc.penalty({"weight": model.weight}).item() == 25  # 10 / 2 * (3 * 1 + 0.5 * 4)
    ewc.add_gradients(model)
    assert model.weight.grad.tolist() == [[31, -9]]


def test_the_fisher_squares_each_example_before_it_averages():
    weight = torch.tensor([1.0, 1.0], requires_grad=True)
    losses = [weight @ torch.tensor([2.0, 1.0]), weight @ torch.tensor([-2.0, 3.0])]
    assert empirical_fisher({"weight": weight}, losses)["weight"].tolist() == [4, 5]


@pytest.fixture(scope="module")
def adapted(base, packaging, tmp_path_factory):
    """The last checkpoint's perplexities after each method, at equal steps."""
    corpora = Corpora(
        toy_pairs(GENERIC_WORDS, 500, 1), toy_pairs(GENERIC_WORDS, 50, 2), toy_pairs(DOMAIN_WORDS, 500, 3), []
    )
    settings = TRAINING.model_dump() | {"updates": 80, "checkpoint_interval": 40, "warmup": 5}
    # The base model is all but sure of its toy words, so its Fisher information is tiny.
    training = AdaptationTraining(**settings, epochs=None, ewc_weight=1e7, fisher_examples=100)
    mix = Mix(concatenate=False, oversampling=1, train_on_terms=True)
    adapter = Adapter(SockeyeStart(base, packaging.bpe, training, seed=1), corpora, mix)
    results = {}
    for method in ("finetune", "ewc", "mixed"):
        work, model = tmp_path_factory.mktemp("work"), tmp_path_factory.mktemp(method)
        adapter.train(method, adapter.first_round(method, 1), work, model)
        results[method] = read_curve(model)
    return results


@pytest.mark.parametrize("method", ["ewc", "mixed"])
def test_forgets_less_than_fine_tuning_at_equal_steps(adapted, method):
    (first, last), plain = adapted[method], adapted["finetune"][-1]
    assert last["updates"] == plain["updates"]
    assert last["generic_perplexity"] < plain["generic_perplexity"] / 2
    assert last["train_perplexity"] < first["train_perplexity"] * 0.8, "it has to learn the new words all the same"
