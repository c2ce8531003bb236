"""Sixteen numbers at once, for compiled code: one for each pixel of a tile of 4 by 4.

Numba does not vectorise loops as short as a small triangle's, so this hands LLVM its own vector types,
which it maps to whatever the processor has. Operators work lane by lane, and spread a plain number over all
lanes. Whole numbers have 32 bits and wrap, and `>>` brings in zeros.
"""

# mypy: disable-error-code="no-untyped-call, import-untyped"

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.datamodel.models import PrimitiveModel
from numba.extending import intrinsic, lower_builtin, register_model, type_callable

SIDE = 4
COUNT = SIDE * SIDE
_INT, _FLOAT, _BIT = ir.IntType(32), ir.FloatType(), ir.IntType(1)


def padded(count: int) -> int:
    return -(-count // COUNT) * COUNT


class Lanes(types.Type):
    def __init__(self, scalar: Any) -> None:
        self.scalar = scalar
        super().__init__(f"Lanes({scalar})")


def _vector(lanes: Lanes) -> Any:
    return ir.VectorType(_FLOAT if lanes.scalar == types.float32 else _INT, COUNT)


register_model(Lanes)(lambda manager, lanes: PrimitiveModel(manager, lanes, _vector(lanes)))
REALS, WHOLES, MASK = Lanes(types.float32), Lanes(types.int32), Lanes(types.boolean)


def _indices(values: Any) -> Any:
    values = list(values)
    return ir.Constant(ir.VectorType(_INT, len(values)), values)


def _spread(context: Any, builder: Any, value: Any, kind: Any, lanes: Lanes) -> Any:
    if isinstance(kind, Lanes):
        return value
    empty = ir.Constant(_vector(lanes), ir.Undefined)
    first = builder.insert_element(empty, context.cast(builder, value, kind, lanes.scalar), _INT(0))
    return builder.shuffle_vector(first, empty, _indices([0] * COUNT))


def _fenced(builder: Any, value: Any) -> Any:
    """The same value, whose origin LLVM may not look at.

    It would pack masks into bytes and back, and use masked stores, both of which are slow without AVX-512.
    """
    reals = _vector(REALS)
    fence = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(reals, [reals]), f"llvm.arithmetic.fence.v{COUNT}f32"
    )
    return builder.bitcast(builder.call(fence, [builder.bitcast(value, reals)]), value.type)


def _is_set(builder: Any, mask: Any) -> Any:
    return builder.icmp_signed("<", mask, ir.Constant(mask.type, None))


def _operator(function: Any, on_reals: str, on_wholes: str, comparison: str = "") -> None:
    def result(left: Any, right: Any) -> Lanes | None:
        lanes = [kind for kind in (left, right) if isinstance(kind, Lanes)]
        return (MASK if comparison else lanes[0]) if lanes else None

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lanes = next(kind for kind in signature.args if isinstance(kind, Lanes))
        pair = [_spread(context, builder, *each, lanes) for each in zip(values, signature.args, strict=True)]
        build = getattr(builder, on_reals if lanes == REALS else on_wholes)
        if not comparison:
            return build(*pair)
        return _fenced(builder, builder.sext(build(comparison, *pair), _vector(MASK)))

    type_callable(function)(lambda context: result)
    for kinds in ((Lanes, Lanes), (Lanes, types.Number), (types.Number, Lanes)):
        lower_builtin(function, *kinds)(generate)


_operator(operator.add, "fadd", "add")
_operator(operator.sub, "fsub", "sub")
_operator(operator.mul, "fmul", "mul")
_operator(operator.truediv, "fdiv", "")
_operator(operator.and_, "", "and_")
_operator(operator.or_, "", "or_")
_operator(operator.lshift, "", "shl")
_operator(operator.rshift, "", "lshr")
_operator(operator.gt, "fcmp_ordered", "icmp_signed", ">")
_operator(operator.ge, "fcmp_ordered", "icmp_signed", ">=")
_operator(operator.eq, "fcmp_ordered", "icmp_signed", "==")


def _function(returns: Callable[..., Any]) -> Callable[[Callable[..., Any]], Any]:
    """`returns` maps the types of the arguments to that of the result."""

    def define(generate: Callable[..., Any]) -> Any:
        def typed(context: Any, *kinds: Any) -> Any:
            def lower(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
                return generate(context, builder, kinds, *cgutils.unpack_tuple(builder, packed[0]))

            return returns(*kinds)(types.StarArgTuple.from_types(kinds)), lower

        typed.__name__ = generate.__name__
        return intrinsic(typed)

    return define


def _address(context: Any, builder: Any, kind: Any, array: Any, index: Any, vector: Any) -> Any:
    data = (
        array if isinstance(kind, types.CPointer) else context.make_array(kind)(context, builder, array).data
    )
    return builder.bitcast(builder.gep(data, [index]), vector.as_pointer())


def _lanes_of(array: Any, *_: Any) -> Lanes:
    return REALS if array.dtype == types.float32 else WHOLES


@_function(_lanes_of)
def load(context: Any, builder: Any, kinds: Any, array: Any, index: Any) -> Any:
    """Sixteen elements in a row, from a pointer or a flattened array. Nothing checks its bounds."""
    return builder.load(
        _address(context, builder, kinds[0], array, index, _vector(_lanes_of(kinds[0]))), align=4
    )


@_function(lambda *_: types.none)
def store(context: Any, builder: Any, kinds: Any, array: Any, index: Any, value: Any) -> Any:
    builder.store(value, _address(context, builder, kinds[0], array, index, value.type), align=4)
    return context.get_dummy_value()


@_function(lambda *_: WHOLES)
def load_row(context: Any, builder: Any, kinds: Any, array: Any, index: Any) -> Any:
    """One row of each of four tiles, from the index of its start in the first."""
    part = ir.VectorType(_INT, SIDE)
    starts = (builder.add(index, index.type(at)) for at in range(0, SIDE * COUNT, COUNT))
    return _joined(
        builder,
        [builder.load(_address(context, builder, kinds[0], array, at, part), align=4) for at in starts],
    )


def _joined(builder: Any, quarters: list[Any]) -> Any:
    halves = [
        builder.shuffle_vector(*pair, _indices(range(2 * SIDE))) for pair in (quarters[:2], quarters[2:])
    ]
    return builder.shuffle_vector(*halves, _indices(range(COUNT)))


@_function(lambda tile, _: tile)
def beside(context: Any, builder: Any, kinds: Any, tile: Any, following: Any) -> Any:
    """The pixel to the right of each, given the tile to the right."""
    lanes = (lane + 1 if (lane + 1) % SIDE else lane + 1 - SIDE + COUNT for lane in range(COUNT))
    return builder.shuffle_vector(tile, following, _indices(lanes))


@_function(lambda tile, _: tile)
def below(context: Any, builder: Any, kinds: Any, tile: Any, following: Any) -> Any:
    return builder.shuffle_vector(tile, following, _indices(range(SIDE, SIDE + COUNT)))


@_function(lambda *_: types.none)
def store_rgb(context: Any, builder: Any, kinds: Any, array: Any, index: Any, value: Any) -> Any:
    """The lowest three bytes of each lane."""
    octets = builder.bitcast(value, ir.VectorType(ir.IntType(8), 4 * COUNT))
    kept = builder.shuffle_vector(octets, octets, _indices(at for at in range(4 * COUNT) if at % 4 < 3))
    builder.store(kept, _address(context, builder, kinds[0], array, index, kept.type), align=1)
    return context.get_dummy_value()


@_function(lambda *_: REALS)
def columns(context: Any, builder: Any, kinds: Any) -> Any:
    return ir.Constant(_vector(REALS), [float(lane % SIDE) for lane in range(COUNT)])


@_function(lambda *_: REALS)
def rows(context: Any, builder: Any, kinds: Any) -> Any:
    return ir.Constant(_vector(REALS), [float(lane // SIDE) for lane in range(COUNT)])


@_function(lambda mask, chosen, otherwise: otherwise)
def where(context: Any, builder: Any, kinds: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    chosen = _spread(context, builder, chosen, kinds[1], kinds[2])
    return _fenced(builder, builder.select(_is_set(builder, _fenced(builder, mask)), chosen, otherwise))


@_function(lambda *_: REALS)
def clamp(context: Any, builder: Any, kinds: Any, value: Any, low: Any, high: Any) -> Any:
    """What is not a number becomes `low`."""
    for comparison, bound, kind in ((">", low, kinds[1]), ("<", high, kinds[2])):
        bound = _spread(context, builder, bound, kind, REALS)
        value = builder.select(builder.fcmp_ordered(comparison, value, bound), value, bound)
    return value


@_function(lambda *_: WHOLES)
def whole(context: Any, builder: Any, kinds: Any, value: Any) -> Any:
    """Rounded towards zero."""
    return builder.fptosi(value, _vector(WHOLES))


@_function(lambda *_: WHOLES)
def magnitude(context: Any, builder: Any, kinds: Any, value: Any) -> Any:
    return builder.select(_is_set(builder, value), builder.neg(value), value)


@_function(lambda *_: REALS)
def real(context: Any, builder: Any, kinds: Any, value: Any) -> Any:
    return builder.sitofp(value, _vector(REALS))


@_function(lambda *_: REALS)
def root(context: Any, builder: Any, kinds: Any, value: Any) -> Any:
    signature = ir.FunctionType(value.type, [value.type])
    return builder.call(
        cgutils.get_or_insert_function(builder.module, signature, f"llvm.sqrt.v{COUNT}f32"), [value]
    )


@_function(lambda *_: types.int64)
def bits(context: Any, builder: Any, kinds: Any, mask: Any) -> Any:
    """A mask as a number, with lane 0 in its lowest bit."""
    return builder.zext(builder.bitcast(_is_set(builder, mask), ir.IntType(COUNT)), ir.IntType(64))


@_function(lambda *_: types.int64)
def lowest(context: Any, builder: Any, kinds: Any, number: Any) -> Any:
    """The position of a number's lowest set bit."""
    return builder.cttz(number, _BIT(0))


@_function(lambda *_: types.int64)
def ones(context: Any, builder: Any, kinds: Any, number: Any) -> Any:
    return builder.ctpop(number)


@_function(lambda *_: types.UniTuple(WHOLES, 4))
def gather_fours(context: Any, builder: Any, kinds: Any, pointer: Any, indices: Any) -> Any:
    """The word at each index, and each of the three words after it."""
    # Read back from memory, which takes the processor fewer steps than picking lanes out of a register.
    spilled = builder.bitcast(cgutils.alloca_once_value(builder, indices), _INT.as_pointer())
    four = ir.VectorType(_INT, 4).as_pointer()

    def quad(lane: int) -> Any:
        index = builder.load_atomic(builder.gep(spilled, [_INT(lane)]), "monotonic", 4)
        address = builder.gep(pointer, [builder.zext(index, ir.IntType(64))])
        return builder.load(builder.bitcast(address, four), align=4)

    def woven(pair: Any, picks: tuple[int, ...]) -> Any:
        return builder.shuffle_vector(
            *pair, _indices(at + pick for at in range(0, COUNT, 4) for pick in picks)
        )

    a, b, c, d = (_joined(builder, [quad(lane) for lane in range(start, COUNT, 4)]) for start in range(4))
    low, high = ([woven(pair, (k, k + 16, k + 1, k + 17)) for pair in ((a, b), (c, d))] for k in (0, 2))
    words = [woven(pair, (k, k + 1, k + 16, k + 17)) for pair in (low, high) for k in (0, 2)]
    return cgutils.pack_array(builder, words)


@_function(lambda *_: WHOLES)
def times_halves(context: Any, builder: Any, kinds: Any, left: Any, right: Any) -> Any:
    """Multiply the upper and lower 16 bits of each lane apart."""
    halves = ir.VectorType(ir.IntType(16), 2 * COUNT)
    return builder.bitcast(
        builder.mul(builder.bitcast(left, halves), builder.bitcast(right, halves)), left.type
    )


@_function(lambda *_: WHOLES)
def upper_bytes(context: Any, builder: Any, kinds: Any, value: Any) -> Any:
    """Shift the upper and lower 16 bits of each lane down by 8, apart."""
    halves = ir.VectorType(ir.IntType(16), 2 * COUNT)
    return builder.bitcast(builder.lshr(builder.bitcast(value, halves), halves([8] * 2 * COUNT)), value.type)
