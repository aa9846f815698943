from tests.fuzz.readers import Reader, readers


def test_every_spoiled_input_is_read_or_refused():
    faults = []
    for reader in readers():
        for sample in reader.samples:
            reader.read(sample)
        faults += [
            f"{reader.name}, seed {seed}: {error!r}" for seed, _, error in reader.faults(range(reader.short_run))
        ]
    assert faults == []


def test_a_reader_that_raises_is_caught_and_its_seed_gives_the_same_input():
    careless = Reader("number", int, ["12"])
    seed, given, error = next(careless.faults(range(20)))
    assert isinstance(error, ValueError)
    assert [again for _, again, _ in careless.faults([seed])] == [given]
