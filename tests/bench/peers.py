"""Times scikit-learn, PyTorch and pandas on one core for the benchmarks, and prints the numbers.

    peers.py train SIZES ACTIVATION BATCH     rows a second: scikit-learn's, then PyTorch's
    peers.py learn TRAIN TEST HIDDEN ACTIVATION ACCURACY SEEDS     median seconds to that accuracy
    peers.py read TABLE                       seconds
"""

import statistics
import sys
import time
import warnings
from collections.abc import Callable

import numpy as np
import pandas as pd
from sklearn.neural_network import MLPClassifier, MLPRegressor
from threadpoolctl import threadpool_limits

ROWS = 2048
ROUNDS = 5
PATIENCE_SECONDS = 20.0


def best_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def parse_sizes(text: str) -> list[int]:
    return [int(size) for size in text.split("-")]


def time_torch(x: np.ndarray, y: np.ndarray, sizes: list[int], kind: str, batch: int) -> float:
    import torch  # slow to load, and only needed here

    torch.set_num_threads(1)
    activation = {"sigmoid": torch.nn.Sigmoid, "tanh": torch.nn.Tanh, "relu": torch.nn.ReLU}[kind]
    model = torch.nn.Sequential()
    for inputs, outputs in zip(sizes, sizes[1:]):
        model.extend([torch.nn.Linear(inputs, outputs), activation()])
    optimizer = torch.optim.SGD(model.parameters(), lr=0.01)
    batches = list(zip(torch.from_numpy(x).split(batch), torch.from_numpy(y).split(batch)))

    def epoch() -> None:
        for inputs, targets in batches:
            optimizer.zero_grad()
            torch.nn.functional.mse_loss(model(inputs), targets).backward()
            optimizer.step()

    return best_seconds(epoch)


def train(shape: str, activation: str, batch: str) -> list[float]:
    sizes = parse_sizes(shape)
    random = np.random.default_rng(1)
    x = random.uniform(-1, 1, (ROWS, sizes[0])).astype(np.float32)
    y = random.uniform(0, 1, (ROWS, sizes[-1])).astype(np.float32)
    epochs = 1 if batch == "1" else 10
    model = MLPRegressor(
        hidden_layer_sizes=sizes[1:-1], activation=activation.replace("sigmoid", "logistic"),
        solver="sgd", batch_size=int(batch), momentum=0, alpha=0, shuffle=False,
        max_iter=epochs, n_iter_no_change=epochs, random_state=1)
    return [ROWS * epochs / best_seconds(lambda: model.fit(x, y)),
            ROWS / time_torch(x, y, sizes, activation, int(batch))]


def learn(train_path: str, test_path: str, hidden: str, activation: str, accuracy: str,
          seeds: str) -> list[float]:
    """Finds the epochs that are needed, and then times one plain fit of that many."""
    rows, tests = (np.loadtxt(path, delimiter=",") for path in (train_path, test_path))
    x, y = rows[:, :-1], rows[:, -1]
    times = []
    for seed in range(1, int(seeds) + 1):
        settings = {"hidden_layer_sizes": parse_sizes(hidden), "activation": activation}
        probe = MLPClassifier(**settings, random_state=np.random.RandomState(seed))
        epochs, end = 0, time.perf_counter() + PATIENCE_SECONDS
        while time.perf_counter() < end:
            probe.partial_fit(x, y, classes=np.unique(y))
            epochs += 1
            if probe.score(tests[:, :-1], tests[:, -1]) >= float(accuracy):
                break
        model = MLPClassifier(**settings, random_state=seed, max_iter=epochs,
                              n_iter_no_change=epochs)
        start = time.perf_counter()
        model.fit(x, y)
        times.append(time.perf_counter() - start if start < end else float("inf"))
    return [statistics.median(times)]


def read(path: str) -> list[float]:
    return [best_seconds(lambda: pd.read_csv(path))]


if __name__ == "__main__":
    commands: dict[str, Callable[..., list[float]]] = {"train": train, "learn": learn, "read": read}
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        print(*commands[sys.argv[1]](*sys.argv[2:]))
