"""The classes of a random program: their hierarchy, properties and files."""
from dataclasses import dataclass, field
from enum import Enum

NUMBERS = ["BOOL", "signed char", "unsigned char", "short", "unsigned short", "int", "unsigned",
           "long", "long", "long", "float", "double", "long double", "__int128"]
STRUCTS = ["Odd", "Mixed", "Floats", "Doubles", "Wide"]
OBJECT = "id<Worker>"
# The methods of Worker with random bodies, by level, and what each returns.
METHODS = [("work0", "Word"), ("find1", OBJECT), ("work2", "Word"), ("newFind3", OBJECT)]


@dataclass
class Property:
    name: str
    type: str
    ownership: str
    atomic: bool = False
    direct: bool = False
    accessors: str = "synthesised"  # Or which of them are written out.

    @property
    def setter(self):
        return f"set{self.name[0].upper()}{self.name[1:]}:"

    @property
    def is_owned(self):
        return self.ownership in ("strong", "copy")

    def declaration(self):
        attributes = [self.ownership] + ["nonatomic"] * (not self.atomic) + ["direct"] * self.direct
        return f"@property({', '.join(attributes)}) {self.type} {self.name};"


# How a file is built. The last is a library that the program loads while it runs.
Build = Enum("Build", "USUAL WITHOUT_PLUGIN WITHOUT_LTO WITHOUT_EITHER SHARED LOADED_LATE")


@dataclass
class File:
    name: str
    arc: bool
    build: Build = Build.USUAL
    lines: list = field(default_factory=list)


@dataclass(eq=False)
class Class:
    name: str
    parent: "Class"
    file: File
    properties: list
    methods: list = field(default_factory=list)

    @property
    def is_twin(self):
        return self.name.endswith("Twin")

    def lineage(self):
        return [self] + (self.parent.lineage() if self.parent else [])

    def all_properties(self):
        return [each for cls in self.lineage() for each in cls.properties]


def random_property(rng, name):
    kind = rng.choices(["number", "struct", "object", "block"], [5, 2, 5, 1])[0]
    type_, ownership = {
        "number": (rng.choice(NUMBERS), "assign"),
        "struct": (rng.choice(STRUCTS), "assign"),
        "object": (OBJECT, rng.choice(["strong", "strong", "strong", "copy", "weak"])),
        "block": ("Block", "copy"),
    }[kind]
    accessors = rng.choice(["synthesised"] * 4 + ["getter", "noting getter", "setter"])
    atomic = accessors == "synthesised" and type_ != "__int128" and rng.random() < 0.3
    return Property(name, type_, ownership, atomic, rng.random() < 0.08, accessors)


def random_classes(rng, files):
    """C0 and its descendants. A Twin adds no ivar, so it can take over its parent's instances."""
    classes = []
    for index in range(rng.randint(2, 4)):
        properties = [random_property(rng, f"p{index}n{n}") for n in range(rng.randint(1, 3))]
        classes.append(Class(f"C{index}", rng.choice(classes) if classes else None,
                             rng.choice(files), properties))
    classes[0].properties += [Property("child", OBJECT, "strong"),
                              Property("weight", "long", "assign")]
    rng.shuffle(classes[0].properties)
    return classes + [Class(f"{cls.name}Twin", cls, rng.choice(files), [])
                      for cls in classes if rng.random() < 0.25]
