from rules.soluna.game import Soluna

GAME = Soluna()
