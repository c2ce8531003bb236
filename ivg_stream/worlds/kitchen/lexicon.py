"""What people call the kitchen's things, actions and states."""

from pathlib import Path

from ivg_stream.common.files import read_yaml
from ivg_stream.worlds.language import Lexicon

LEXICON = read_yaml(Path(__file__).with_name("lexicon.yaml"), Lexicon)
