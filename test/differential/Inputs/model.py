"""The classes of a random program: their hierarchy, properties and files."""
from dataclasses import dataclass, field

WORK_METHODS = 4
NUMBERS = ["BOOL", "signed char", "unsigned char", "short", "unsigned short", "int", "unsigned",
           "long", "long", "long", "float", "double", "long double", "__int128"]
STRUCTS = ["Odd", "Mixed", "Floats", "Doubles", "Wide"]
OBJECT = "id<Worker>"


@dataclass
class Property:
    name: str
    type: str
    ownership: str
    atomic: bool
    direct: bool
    accessors: str  # Synthesised, or which of them are written out.

    @property
    def setter(self):
        return f"set{self.name[0].upper()}{self.name[1:]}:"

    @property
    def is_owned(self):
        return self.ownership in ("strong", "copy")

    def declaration(self):
        attributes = [self.ownership] + ["nonatomic"] * (not self.atomic) + ["direct"] * self.direct
        return f"@property({', '.join(attributes)}) {self.type} {self.name};"


@dataclass
class File:
    name: str
    arc: bool
    lines: list = field(default_factory=list)


@dataclass(eq=False)
class Class:
    name: str
    parent: "Class"
    file: File
    properties: list
    alternates: list  # The work methods that have a twin to be exchanged with.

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
    accessors = rng.choice(["synthesised"] * 4 + ["getter", "counting getter", "setter"])
    atomic = accessors == "synthesised" and type_ != "__int128" and rng.random() < 0.3
    return Property(name, type_, ownership, atomic, rng.random() < 0.08, accessors)


def random_classes(rng, files):
    classes = []
    for index in range(rng.randint(3, 8)):
        # A class with no properties can take over its superclass's instances.
        count = rng.choice([0, 2, 3, 5]) if classes else rng.randint(4, 8)
        classes.append(Class(
            name=f"C{index}",
            parent=rng.choice(classes) if classes else None,
            file=rng.choice(files),
            properties=[random_property(rng, f"p{index}n{n}") for n in range(count)],
            alternates=[n for n in range(WORK_METHODS) if rng.random() < 0.2]))
    classes[0].properties.append(Property("child", OBJECT, "strong", False, False, "synthesised"))
    return classes
