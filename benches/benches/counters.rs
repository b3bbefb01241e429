//! Loading counter definitions, and evaluating a metric.
#![allow(missing_docs)]

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use rocprof_counters::{Catalogue, Counter, Gpu};

fn catalogue(criterion: &mut Criterion) {
    // The architecture with the most counters.
    let gpu = Gpu::typical("gfx950").unwrap();
    criterion.bench_function("counters/built-in catalogue loaded", |bencher| {
        bencher.iter(|| Catalogue::builtin().counters(&gpu));
    });
    let load_and_compile = |catalogue: Catalogue| {
        let counters = catalogue.counters(&gpu);
        counters.compile(counters.iter().map(Counter::name)).unwrap()
    };
    criterion.bench_function("counters/built-in catalogue loaded and compiled", |bencher| {
        bencher.iter(|| load_and_compile(Catalogue::builtin()));
    });

    let Some(path) = rocprof_testkit::shared("data/counters/defs/counter_defs.yaml") else {
        return;
    };
    criterion.bench_function("counters/counter_defs.yaml loaded and compiled", |bencher| {
        bencher.iter(|| {
            let mut catalogue = Catalogue::empty();
            catalogue.add_file(&path).unwrap();
            load_and_compile(catalogue)
        });
    });
}

fn fetch_size(criterion: &mut Criterion) {
    let counters = Catalogue::builtin().counters(&Gpu::typical("gfx942").unwrap());
    let mut evaluator = counters.compile(["FETCH_SIZE"]).unwrap();
    assert_eq!(evaluator.inputs().iter().map(|input| input.shape().count()).sum::<usize>(), 384);
    let raw: Vec<f64> = (0..128).map(f64::from).collect();
    criterion.bench_function("counters/FETCH_SIZE on gfx942", |bencher| {
        bencher.iter(|| {
            evaluator.set_inputs(|_, values| values.copy_from_slice(black_box(&raw)));
            evaluator.evaluate().map(|(_, _, values)| values[0]).sum::<f64>()
        });
    });
}

criterion_group!(benches, catalogue, fetch_size);
criterion_main!(benches);
