import time

from threadpoolctl import threadpool_limits


def race(*runners, seconds=1.5, most=25):
    """Each runner's best time on one thread, from turns taken in rotation."""
    best, began = [float("inf")] * len(runners), time.perf_counter()
    with threadpool_limits(1):
        for turn in range(most):
            for place, runner in enumerate(runners):
                start = time.perf_counter()
                runner()
                best[place] = min(best[place], time.perf_counter() - start)
            if time.perf_counter() - began > (seconds if turn else 4 * seconds):
                break
    return best
