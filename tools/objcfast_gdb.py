"""Shows an Objective-C object in gdb as its class, count and ivars. Load it with `source`.

It only reads memory, so it works on core files and on a program that is stopped inside the runtime.
The layouts come from the runtime's own debug information.
"""
from typing import Any, Iterator, Optional

import gdb

TAG_MASK = 7
WORD_ONE, WORD_DEALLOCATING, WORD_FREED = 0x20000, 0x100, 0x800
SLOT_GRANULE = 16
WEAK_MASK = 1 << 63
DEEPEST_HIERARCHY = 1000

SCALARS = {
    "B": "unsigned char", "c": "signed char", "C": "unsigned char", "s": "short",
    "S": "unsigned short", "i": "int", "I": "unsigned int", "l": "long", "L": "unsigned long",
    "q": "long", "Q": "unsigned long", "f": "float", "d": "double", "D": "long double",
}


def runtime_value(name: str) -> Any:
    symbol = gdb.lookup_global_symbol(name) or gdb.lookup_static_symbol(name)
    if not symbol:
        raise gdb.error(f"the runtime has no debug information for {name}")
    return symbol.value()


def runtime_constant(name: str) -> int:
    return int(runtime_value(name))


def read(address: int, value_type: Any) -> Any:
    return gdb.Value(address).cast(value_type.pointer()).dereference()


def read_word(address: int) -> int:
    return int(read(address, gdb.lookup_type("unsigned long")))


def unmasked(pointer: int) -> int:
    """The object, if the pointer came from a weak variable."""
    return pointer if pointer & TAG_MASK else pointer & ~WEAK_MASK


def class_of(address: int) -> Any:
    stand_in = runtime_value("objcfast_stand_ins")[address & TAG_MASK]
    return (stand_in if address & TAG_MASK else read(address, stand_in.type))["isa"]


def class_has(cls: Any, flag: str) -> bool:
    return bool(int(cls["info"]) & runtime_constant(flag))


def side_record(address: int) -> Any:
    """Mirrors side_find_locked."""
    spread = (address >> 3) * 0x9E3779B97F4A7C15 % 2**64
    stripe = runtime_value("stripes")[spread >> (64 - runtime_constant("STRIPE_BITS"))]
    record = stripe["buckets"][spread >> 24 & int(stripe["bucket_mask"])]
    while record and int(record["disguised_address"]) != 2**64 - address:
        record = record["next"]
    return record


def heap_word(address: int) -> Optional[int]:
    heap = runtime_value("heap_range")
    inside = 0 <= address - int(heap["start"]) < int(heap["granules"]) * SLOT_GRANULE
    return read_word(address - 8) if inside else None


def count_text(address: int, cls: Any) -> str:
    word = heap_word(address)
    if word is None:
        record = side_record(address)
        if not record:
            return "not counted" if class_has(cls, "CLASS_STATIC_INSTANCES") else "count 1"
        word = int(record["word"])
    return "deallocating" if word & WORD_DEALLOCATING else f"count {word // WORD_ONE}"


def summary(address: int) -> tuple[str, bool]:
    """One line about the object, and whether it has ivars to read."""
    if not address:
        return "nil", False
    if not address & TAG_MASK and (heap_word(address) or 0) & WORD_FREED:
        return f"<freed object {address:#x}>", False
    cls = class_of(address)
    name = "no class" if class_has(cls, "CLASS_NONE") else cls["name"].string()
    if address & TAG_MASK:
        return f"<{name}: tagged {address:#x}>", False
    if class_has(cls, "CLASS_META"):
        return f"<class {name}>", False
    if class_has(cls, "CLASS_ZOMBIE"):
        return f"<freed {name}: {address:#x}>", False
    return f"<{name}: {address:#x}, {count_text(address, cls)}>", True


def safe_summary(address: int) -> tuple[str, bool]:
    try:
        return summary(address)
    except (gdb.error, UnicodeError) as error:
        return f"{address:#x} <{error}>", False


def declared_ivars(class_name: str) -> dict[str, Any]:
    """What the program's debug information says, if it was built with -g."""
    symbol = gdb.lookup_static_symbol(class_name, gdb.SYMBOL_STRUCT_DOMAIN)
    fields = symbol.type.fields() if symbol and symbol.type is not None else []
    return {field.name: field for field in fields if field.name}


def ivar_value(address: int, ivar: Any, declared: Any) -> Any:
    code = ivar["type"].string().lstrip("r")[:1]
    if code in ("@", "#"):
        # One level only, since objects form cycles.
        return safe_summary(unmasked(read_word(address)))[0]
    if declared and declared.bitsize:
        shift, width = declared.bitpos % 8, declared.bitsize
        data = gdb.selected_inferior().read_memory(address, (shift + width + 7) // 8)
        bits = int.from_bytes(data, "little") >> shift & (1 << width) - 1
        return bits - (bits >> (width - 1) << width if code.islower() else 0)
    if declared:
        return read(address, declared.type)
    if code in SCALARS:
        return read(address, gdb.lookup_type(SCALARS[code]))
    return gdb.selected_inferior().read_memory(address, int(ivar["size"])).hex(" ", -4)


class ObjectPrinter:
    def __init__(self, address: int) -> None:
        self.address = address
        self.text, self.has_ivars = safe_summary(address)

    def to_string(self) -> str:
        return self.text

    def children(self) -> Iterator[tuple[str, Any]]:
        lineage = [class_of(self.address)] if self.has_ivars else []
        while 0 < len(lineage) < DEEPEST_HIERARCHY and lineage[0]["superclass"]:
            lineage.insert(0, lineage[0]["superclass"])
        for cls in lineage:
            declared = declared_ivars(cls["name"].string())
            for index in range(int(cls["ivars"]["count"]) if cls["ivars"] else 0):
                ivar = cls["ivars"]["ivars"][index]
                name, offset = ivar["name"].string(), int(ivar["offset"].dereference())
                if name and offset:
                    yield name, ivar_value(self.address + offset, ivar, declared.get(name))


def is_object_type(target: Any) -> bool:
    """Objects are the structures that start with an isa, perhaps in a superclass."""
    while target.code == gdb.TYPE_CODE_STRUCT:
        fields = target.fields()
        if target.name in ("objc_object", "objc_class") or (fields and fields[0].name == "isa"):
            return True
        if not fields or not fields[0].is_base_class:
            break
        target = fields[0].type.strip_typedefs()
    return False


def find_printer(value: Any) -> Optional[ObjectPrinter]:
    pointer = value.type.strip_typedefs()
    if pointer.code == gdb.TYPE_CODE_PTR and is_object_type(pointer.target().strip_typedefs()):
        return ObjectPrinter(unmasked(int(value)))
    return None


gdb.pretty_printers.append(find_printer)
