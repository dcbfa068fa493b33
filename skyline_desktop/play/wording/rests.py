"""The choice of where a rest's points go."""


def pool_choice_title(pool: str) -> str:
    return f"{pool.capitalize()} first" if pool else "Emptiest pool first"
