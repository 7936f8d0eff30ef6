"""python -m benchmarks [PART ...] [--write]

Prints each part's table. --write also puts it into the page of docs/ that holds it.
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
    waiting,
)
from benchmarks.report import write_into_docs

PARTS = {
    "fits": fits.exact_peers,
    "other-shapes": fits.other_shapes,
    "default-grower": fits.default_grower,
    "histograms": fits.histogram_peers,
    "real-tables": real_tables.gaps_labels_and_weights,
    "reading": reading.reading_a_model,
    "cross-validation": reading.cross_validation,
    "shapley": shapley.against_shap,
    "scaling": scaling.growth,
    "memory": scaling.memory,
    "sliders": sliders.every_lab,
    "playground": playground.frame_rates,
    "waiting": waiting.commands,
    "classroom": classroom.a_class_on_a_hub,
}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part {min(unknown)}; choose from {', '.join(PARTS)}")
    for name in options.parts or PARTS:
        text = PARTS[name]()
        print(f"\n## {name}\n\n{text}", flush=True)
        if options.write:
            write_into_docs(name, text)
