import pickle
from collections.abc import Callable, MutableMapping
from copy import copy, deepcopy
from itertools import batched
from typing import Any

from .clock import clock
from .event_loop import blocking
from .faults import Fault, blame, show, unfit
from .from_python import converter
from .program import Program, SqlType
from .result_column import ResultColumn
from .to_python import Arguments

# `Step` in protocol.ts says what each does.
CREATE, ACCUMULATE, MERGE, COPY, FINISH, DROP, RETRACT, SERIALISE = range(8)


class AggregateFunction:
    def __init__(self, program: Program, find: Callable[[str], Callable[..., Any]]) -> None:
        self._create_state = blocking(find("create_state"))
        self._accumulate = blocking(find("accumulate"))
        self._merge = blocking(find("merge"))
        self._finish = blocking(find("finish"))
        self._find = find
        self._state_type = program["state"]
        self._fields = None if self._state_type is None else self._state_type["names"]
        self._column = ResultColumn(program["reply"])
        self._slots: dict[int, object] = {}

    def run(self, steps: list[int], args: Arguments) -> list[bytes]:
        slots, accumulate = self._slots, self._accumulate
        only = args[0] if len(args) == 1 else None
        results: list[object] = []
        convert = clock.timed(self._column.convert)
        step = operand = CREATE
        try:
            for step, slot, operand in batched(steps, 3, strict=True):
                if step == ACCUMULATE:
                    before = slots[slot]
                    if only is not None:
                        slots[slot] = state = accumulate(before, only[operand])
                    else:
                        slots[slot] = state = accumulate(before, *[column[operand] for column in args])
                    if state is None and before is not None:
                        raise _forgot_state("accumulate")
                elif step == CREATE:
                    slots[slot] = self._create_state()
                elif step == MERGE:
                    slots[slot] = self._merged(slots[slot], slots.pop(operand))
                elif step == COPY:
                    slots[slot] = deepcopy(slots[operand])
                elif step == FINISH:
                    results.append(convert(self._finish(slots.pop(slot))))
                elif step == RETRACT:
                    retract = blocking(self._find("retract"))
                    slots[slot] = retract(slots[slot], *[column[operand] for column in args])
                elif step == SERIALISE:
                    slots[slot] = self._serialised(slots[slot])
                else:
                    slots.pop(slot, None)
        except BaseException as error:
            raise blame(error, operand if step in (ACCUMULATE, RETRACT) else None) from None
        return clock.timed(self._column.write_converted)(results)

    def release(self) -> None:
        self._slots.clear()

    def state(self, slot: int) -> object:
        return self._slots[slot]

    def _serialised(self, state: Any) -> object:
        """A state travels pickled, and each field that STATE declares must fit its type."""
        if self._state_type is not None:
            state = _keep_fields(state, self._state_type["names"])
            for name, field_type in zip(self._state_type["names"], self._state_type["children"], strict=True):
                _check_field(
                    name, state[name] if _is_mapping(state) else getattr(state, name, None), field_type
                )
        try:
            return pickle.loads(pickle.dumps(state))
        except Exception as error:
            raise Fault("code", f"its state cannot be serialised: {error}") from None

    def _merged(self, earlier: object, later: object) -> object:
        if self._fields is not None:
            earlier, later = _keep_fields(earlier, self._fields), _keep_fields(later, self._fields)
        state = self._merge(earlier, later)
        if state is None and (earlier is not None or later is not None):
            raise _forgot_state("merge")
        return state


def _forgot_state(name: str) -> Fault:
    """None is a fine state to start from. A state that turns into None is a missing `return`."""
    return Fault("code", f"{name} must return the state, but it returned None")


def _is_mapping(state: object) -> bool:
    return isinstance(state, MutableMapping)


def _check_field(name: str, value: object, field_type: SqlType) -> None:
    try:
        converted = converter(field_type)(value)
        bounds = [int(bound) for bound in field_type["bounds"]]
        if bounds and converted is not None and not bounds[0] <= int(converted) <= bounds[1]:
            raise unfit(value, field_type["label"], f"its range is {bounds[0]} to {bounds[1]}")
    except Fault as fault:
        raise Fault("code", f"its state's field {name} cannot be serialised: {fault.message}") from None


def _keep_fields(state: object, fields: list[str]) -> object:
    """The state as it is after a trip between machines: only the fields that STATE declares."""
    kept: Any = copy(state)
    bases = type(state).__mro__
    is_dict = _is_mapping(state)
    slot_names: list[str] = [name for base in bases for name in vars(base).get("__slots__", ())]
    if not (is_dict or slot_names or hasattr(kept, "__dict__")):
        return kept
    for field in fields:
        if not (field in kept if is_dict else hasattr(kept, field)):
            raise Fault("code", f"STATE declares the field {field}, which the state {show(kept)} lacks")
    if is_dict:
        for key in kept.keys() - fields:
            del kept[key]
        return kept
    for name in {*getattr(kept, "__dict__", ()), *slot_names} - {*fields, "__dict__", "__weakref__"}:
        if hasattr(kept, name):
            # A frozen dataclass refuses `delattr`.
            object.__delattr__(kept, name)
    return kept
