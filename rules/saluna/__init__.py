from rules.saluna.game import Saluna

GAME = Saluna()
