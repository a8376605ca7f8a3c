PARTS = (
    *("evaluation", "sheet", "offline", "editor", "browser", "scale", "live", "table", "world", "vault"),
    *("deliveries", "push", "slash", "tactic", "forecast", "suggestions", "fight", "board", "limits", "stock"),
    "evening",
)
