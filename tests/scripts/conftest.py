import sys

from helpers import ROOT

sys.path.insert(0, str(ROOT))  # scripts/ is not installed
