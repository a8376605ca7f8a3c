PARTS = (
    *("evaluation", "sheet", "offline", "editor", "scale", "live", "deliveries", "slash", "table", "world", "vault"),
    *("tactic", "forecast", "suggestions", "board", "limits", "stock"),
)
