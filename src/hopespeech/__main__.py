"""`python -m hopespeech`."""

from hopespeech.cli import main

main()
