"""What the app can be told: by its environment at start, and by `steer` while it runs."""

import re
from collections.abc import Mapping

NUMBER = r"\d+(\.\d+)?"
POSITIVE = rf"(?=.*[1-9]){NUMBER}"
SWITCH = r"on|off"
PATHS = r"(/[^,\s]*(,/[^,\s]*)*)?"
ANSWER = rf"([1-5]\d\d|hang|stall|slow:{NUMBER}|redirect:[^,\s]+)"
ANSWERS = rf"{ANSWER}(,{ANSWER})*"
FORMS = {
    NUMBER: "a number",
    POSITIVE: "a number above 0",
    SWITCH: "on or off",
    PATHS: "paths between commas, such as /livez,/readyz",
    ANSWERS: "a status, hang, stall, slow:SECONDS or redirect:URL, or several of them between commas",
}

# name: (default, form)
SETTINGS = {
    "VERSION": ("v1", r"[^\x00-\x1f\x7f]*"),
    "BIND": ("0.0.0.0", r"[\d.]+"),
    "PORT": ("8080", r"\d+"),
    "CONTROL_PORT": ("9000", r"\d+"),
    "GRPC_PORT": ("", r"\d*"),
    "REQUIRE": ("", r"\w*"),
    "BOOT_SECONDS": ("0", NUMBER),
    "WARM_SECONDS": ("0", NUMBER),
    "WORK": ("200", ANSWERS),
    "READYZ": ("200", ANSWERS),
    "LIVEZ": ("200", ANSWERS),
    "LATENCY_SECONDS": ("0", NUMBER),
    "CPU_SECONDS": ("0", NUMBER),
    "WORKERS": ("0", r"\d+"),
    "QUEUE_LIMIT": ("", r"\d*"),
    "LOG_LOAD_SECONDS": ("0", NUMBER),
    "BACKEND": ("", r"(http://\S+)?"),
    "BACKEND_TIMEOUT_SECONDS": ("10", POSITIVE),
    "RETRIES": ("0", r"\d"),
    "BREAKER_FAILURES": ("0", r"\d+"),
    "BREAKER_SECONDS": ("1", NUMBER),
    "FALLBACK": ("off", SWITCH),
    "STALE_SECONDS": ("300", NUMBER),
    "CACHE_FILL": ("0", r"\d{1,4}"),
    "AUTH": ("off", SWITCH),
    "PUBLIC_PATHS": ("", PATHS),
    "HANG": ("no", r"no|handlers|process"),
    "EXIT": ("", r"\d*"),
    "LEAK_MB": ("0", r"\d{1,4}"),
    "STOP": ("exit", r"exit|ignore|drain|unhandled"),
    "DRAIN_SECONDS": ("0", NUMBER),
    "PLAN": ("", r".*"),
}
FIXED_AT_START = {"BIND", "PORT", "CONTROL_PORT", "GRPC_PORT", "REQUIRE", "BOOT_SECONDS", "WORKERS"}
FIXED_AT_START |= {"LOG_LOAD_SECONDS", "CACHE_FILL"}


def validate(changes: Mapping[str, str]) -> None:
    for name, value in changes.items():
        if name not in SETTINGS:
            raise ValueError(f"there is no setting {name}; choose from {', '.join(SETTINGS)}")
        form = SETTINGS[name][1]
        if not re.fullmatch(form, value):
            raise ValueError(f"{name}={value} is not valid; it takes {FORMS.get(form, form)}")
    for _, later in plan(changes.get("PLAN", "")):
        validate(later)


def assignments(words: list[str]) -> dict[str, str]:
    return {name: value for name, _, value in (word.partition("=") for word in words)}


def plan(text: str) -> list[tuple[float, dict[str, str]]]:
    """`10: WORK=500 LIVEZ=500; 15: EXIT=1` as delays in seconds, each with its changes."""
    steps = [step.partition(":") for step in text.split(";") if step.strip()]
    if not all(re.fullmatch(NUMBER, delay.strip()) for delay, _, _ in steps):
        raise ValueError(f"PLAN={text} is not valid; it takes steps like `10: WORK=500; 15: EXIT=1`")
    return [(float(delay), assignments(changes.split())) for delay, _, changes in steps]
