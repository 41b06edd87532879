"""Train on one folder of pages, read another, and score the result.

python examples/pages_to_text.py TRAIN_PAGES TEST_PAGES WORK_FOLDER MINUTES
"""

import sys

import htrkit

known, unseen, work, minutes = sys.argv[1:]
htrkit.train(known, out=f"{work}/model", minutes=float(minutes))
htrkit.transcribe(unseen, model=f"{work}/model", out=f"{work}/read")
print(f"CER {htrkit.evaluate(unseen, f'{work}/read').figures['cer']:.2f}%")
