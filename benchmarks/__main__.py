"""python -m benchmarks [PART ...] [--write]

With no part named, it measures all that has a target, and --write then updates
docs/performance.md. The other parts run only by name.
"""

import argparse

from benchmarks import (
    classroom,
    fits,
    playground,
    reading,
    real_tables,
    scaling,
    shapley,
    sliders,
    tables,
    waiting,
)
from benchmarks.report import markdown, write_into_docs

WITH_TARGETS = {
    "fits": fits.drawn_shapes,
    "real-tables": real_tables.gaps_labels_and_weights,
    "reading": reading.reading_a_model,
    "shapley": shapley.against_shap,
    "read-table": tables.against_pandas,
    "sliders": sliders.every_lab,
    "playground": playground.frame_rates,
    "waiting": waiting.commands,
    "scaling": scaling.growth,
}
OTHERS = {
    "tuned-shapes": fits.tuned_shapes,
    "hard-shapes": fits.hard_shapes,
    "default-grower": fits.default_grower,
    "histograms": fits.histogram_peers,
    "cross-validation": reading.cross_validation,
    "memory": scaling.memory,
    "lessons": waiting.every_lesson,
    "classroom": classroom.a_class_on_a_hub,  # which --write puts into docs/hub.md
}


if __name__ == "__main__":
    parts = WITH_TARGETS | OTHERS
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no part {min(unknown)}; choose from {', '.join(parts)}")
    headlines = []
    for name in options.parts or WITH_TARGETS:
        text, rows = parts[name]() if name in WITH_TARGETS else (parts[name](), [])
        headlines += rows
        print(f"\n## {name}\n\n{text}", flush=True)
        if options.write:
            write_into_docs(name, text)
    if headlines:
        print(f"\n{(text := markdown(['Work', 'Measured', 'Target'], headlines))}")
    if options.write and not options.parts:
        write_into_docs("headlines", text)
