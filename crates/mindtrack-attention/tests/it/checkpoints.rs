//! Other checkpoints of the family, and damaged ones.

use std::collections::{HashMap, HashSet};
use std::fs;

use half::f16;
use mindtrack_attention::{Backend, Device, Error, Gpt2, Options, Precision};
use mindtrack_core::attention::{Attention, Head, Shape};
use ndarray::{Array2, Array3, ArrayD, Axis, s};
use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokenizers::pre_tokenizers::byte_level::ByteLevel;

use crate::{BACKENDS, EXACT, assert_close, plan, whole_map};

const SHAPE: Shape = Shape { layers: 3, heads: 2, window: 256 };
const WIDTH: usize = 10;
const INNER: usize = 14;
const TOKENS: [u32; 7] = [0, 2, 1, 3, 3, 1, 0];

/// A small model that differs from GPT-2 in every way that the family allows.
struct Tiny {
    folder: TempDir,
    weights: HashMap<String, ArrayD<f32>>,
}

impl Tiny {
    fn new() -> Self {
        let mut shapes = vec![
            ("wte.weight".to_owned(), vec![4, WIDTH]),
            ("wpe.weight".to_owned(), vec![SHAPE.window, WIDTH]),
        ];
        for layer in 0..SHAPE.layers {
            for (name, shape) in [
                ("ln_1", &[WIDTH][..]),
                ("attn.c_attn", &[WIDTH, 3 * WIDTH]),
                ("attn.c_proj", &[WIDTH, WIDTH]),
                ("ln_2", &[WIDTH]),
                ("mlp.c_fc", &[WIDTH, INNER]),
                ("mlp.c_proj", &[INNER, WIDTH]),
            ] {
                shapes.push((format!("h.{layer}.{name}.weight"), shape.to_vec()));
                shapes.push((format!("h.{layer}.{name}.bias"), shape[shape.len() - 1..].to_vec()));
            }
        }
        let scattered = |(seed, (name, shape)): (usize, (String, Vec<usize>))| {
            let number = |step: usize| f16::from_f64(((step + seed) as f64).powi(2).sin() * 0.8);
            let numbers = (0..shape.iter().product()).map(|step| number(step).to_f32()).collect();
            (name, ArrayD::from_shape_vec(shape, numbers).unwrap())
        };
        let weights = shapes.into_iter().enumerate().map(scattered).collect();
        let tiny = Self { folder: tempfile::tempdir().unwrap(), weights };
        tiny.write_weights();
        tiny.write_config(json!({}));
        tiny.write_tokenizer(json!({}));
        tiny
    }

    fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join(file), content).unwrap();
    }

    fn write_weights(&self) {
        let halves = |tensor: &ArrayD<f32>| -> Vec<u8> {
            tensor.iter().flat_map(|&number| f16::from_f32(number).to_le_bytes()).collect()
        };
        let bytes: Vec<_> = self.weights.values().map(halves).collect();
        let named = self.weights.iter().zip(&bytes).map(|((name, tensor), bytes)| {
            let view = TensorView::new(Dtype::F16, tensor.shape().to_vec(), bytes).unwrap();
            (format!("transformer.{name}"), view)
        });
        self.write("model.safetensors", safetensors::serialize(named, None).unwrap());
    }

    /// Its merges are pairs, as newer files have them.
    fn write_tokenizer(&self, changes: Value) {
        let mut letters = Vec::from_iter(ByteLevel::alphabet().into_iter().map(String::from));
        letters.sort();
        let texts = ["at".into(), "cat".into()].into_iter().chain(letters);
        let vocab: HashMap<String, usize> = texts.zip(0..).collect();
        let model = json!({"type": "BPE", "vocab": vocab, "merges": [["a", "t"], ["c", "at"]]});
        let mut tokenizer = json!({"model": model, "pre_tokenizer": {"type": "ByteLevel"}});
        tokenizer.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        self.write("tokenizer.json", tokenizer.to_string());
    }

    fn write_config(&self, changes: Value) {
        let mut config = json!({
            "n_layer": SHAPE.layers, "n_head": SHAPE.heads, "n_positions": SHAPE.window,
            "n_embd": WIDTH, "n_inner": INNER, "layer_norm_epsilon": 0.01,
            "activation_function": "gelu_new", "scale_attn_by_inverse_layer_idx": true,
        });
        config.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        self.write("config.json", config.to_string());
    }

    fn load(&self, precision: Precision) -> Result<Gpt2, Error> {
        self.load_with(Options { precision, ..Options::default() })
    }

    fn load_with(&self, options: Options) -> Result<Gpt2, Error> {
        let model =
            Gpt2::load_with(self.folder.path(), &Options { device: Device::Cpu, ..options })?;
        model.prepare(&plan([Head::new(SHAPE.layers, 1)]))?;
        Ok(model)
    }

    /// `[from, to, head]`, by the textbook's forward pass.
    fn plain_map(&self) -> Array3<f32> {
        let matrix = |name: &str| {
            let tensor = &self.weights[name];
            let columns = tensor.shape()[tensor.ndim() - 1];
            tensor.to_shape((tensor.len() / columns, columns)).unwrap().into_owned()
        };
        let (count, width) = (TOKENS.len(), WIDTH / SHAPE.heads);
        let mut x = matrix("wte.weight").select(Axis(0), &TOKENS.map(|token| token as usize))
            + matrix("wpe.weight").slice(s![..count, ..]);
        let mut maps = Array3::zeros((count, count, SHAPE.layers * SHAPE.heads));
        for layer in 0..SHAPE.layers {
            let part = |name: &str, part: &str| matrix(&format!("h.{layer}.{name}.{part}"));
            let linear = |name, x: Array2<f32>| x.dot(&part(name, "weight")) + part(name, "bias");
            let norm = |name, x: &Array2<f32>| {
                let centred = x - x.mean_axis(Axis(1)).unwrap().insert_axis(Axis(1));
                let spread = (x.var_axis(Axis(1), 0.0) + 0.01).sqrt().insert_axis(Axis(1));
                centred / spread * part(name, "weight") + part(name, "bias")
            };
            let qkv = linear("attn.c_attn", norm("ln_1", &x));
            let mut attended = Array2::zeros((count, WIDTH));
            for head in 0..SHAPE.heads {
                let columns = |first| s![.., first + head * width..first + (head + 1) * width];
                let [q, k, v] = [0, WIDTH, 2 * WIDTH].map(|first| qkv.slice(columns(first)));
                let mut map = (q.dot(&k.t()) / (width as f32).sqrt() / (layer + 1) as f32).exp();
                map.indexed_iter_mut()
                    .for_each(|((from, to), odds)| *odds *= f32::from(to <= from));
                map = &map / map.sum_axis(Axis(1)).insert_axis(Axis(1));
                attended.slice_mut(columns(0)).assign(&map.dot(&v));
                maps.index_axis_mut(Axis(2), layer * SHAPE.heads + head).assign(&map);
            }
            x += &linear("attn.c_proj", attended);
            let gelu =
                |x: f32| 0.5 * x * (1.0 + (0.797_884_6 * (x + 0.044_715 * x.powi(3))).tanh());
            x += &linear("mlp.c_proj", linear("mlp.c_fc", norm("ln_2", &x)).mapv(gelu));
        }
        maps
    }

    /// Asserts that loading fails for `file`, with advice, and gives the cause.
    #[track_caller]
    fn refusal(&self, file: &str) -> String {
        let error = self.load(Precision::F32).unwrap_err();
        let (message, path) = (error.to_string(), self.folder.path().join(file));
        assert!(message.contains(path.to_str().unwrap()), "{message}");
        assert!(message.contains("mindtrack fetch"), "{message}");
        std::error::Error::source(&error).unwrap().to_string()
    }
}

#[test]
fn another_checkpoint_gives_the_attention_of_a_plain_forward_pass() {
    let (tiny, plan) = (Tiny::new(), plan(SHAPE.heads_through(SHAPE.layers)));
    let mut cases = Vec::from_iter(BACKENDS.iter().map(|&backend| (backend, Precision::F32, 1e-5)));
    cases.push((Backend::Auto, Precision::Int8, 0.1));
    #[cfg(feature = "libtorch")]
    cases.extend([(Backend::Auto, Precision::Bf16, 0.05), (Backend::Auto, Precision::F16, 0.01)]);
    for (backend, precision, tolerance) in cases {
        let model = tiny.load_with(Options { backend, precision, ..Options::default() }).unwrap();
        assert_eq!(model.shape(), SHAPE);
        assert_eq!(model.tokenize("cats").unwrap()[0].id, 1);
        assert_close(&whole_map(&model, &plan, &TOKENS), &tiny.plain_map(), tolerance);
    }
}

#[test]
fn the_fingerprint_follows_the_weights_and_not_the_precision() {
    let mut tiny = Tiny::new();
    let before = tiny.load(Precision::F32).unwrap().fingerprint();
    assert_eq!(tiny.load(Precision::Int8).unwrap().fingerprint(), before);
    assert_ne!(EXACT.fingerprint(), before);

    let mut seen = HashSet::from([before]);
    for name in Vec::from_iter(tiny.weights.keys().cloned()) {
        *tiny.weights.get_mut(&name).unwrap() += 0.01;
        tiny.write_weights();
        assert!(seen.insert(tiny.load(Precision::F32).unwrap().fingerprint()), "{name}");
    }
    tiny.write_config(json!({"n_head": 5}));
    assert!(seen.insert(tiny.load(Precision::F32).unwrap().fingerprint()));
}

#[test]
fn a_missing_or_truncated_file_is_named_with_what_to_do() {
    for file in ["config.json", "tokenizer.json", "model.safetensors"] {
        let tiny = Tiny::new();
        let path = tiny.folder.path().join(file);
        let whole = fs::read(&path).unwrap();
        for length in [0, 5, 40, whole.len() - 1] {
            tiny.write(file, &whole[..length]);
            tiny.refusal(file);
        }
        tiny.write(file, "<html>502 Bad Gateway</html>");
        tiny.refusal(file);
        fs::remove_file(path).unwrap();
        tiny.refusal(file);
    }
}

#[test]
fn a_checkpoint_that_is_not_gpt2s_says_how() {
    let mut tiny = Tiny::new();
    for (changes, file, cause) in [
        (json!({"activation_function": "relu"}), "config.json", "relu"),
        (json!({"n_head": 0}), "config.json", "sizes"),
        (json!({"n_head": 3}), "config.json", "sizes"),
        (json!({"n_positions": 8}), "config.json", "sizes"),
        (json!({"n_embd": 12}), "model.safetensors", "wpe.weight"),
        (json!({"n_layer": 4}), "model.safetensors", "h.3."),
    ] {
        tiny.write_config(changes);
        assert!(tiny.refusal(file).contains(cause), "{cause}");
    }
    tiny.write_config(json!({}));
    for (changes, cause) in [
        (json!({"pre_tokenizer": {"type": "Whitespace"}}), "ByteLevel"),
        (json!({"normalizer": {"type": "Lowercase"}}), "normalizer"),
        (json!({"model": {"vocab": {"a": 0}, "merges": []}}), "vocabulary lacks"),
    ] {
        tiny.write_tokenizer(changes);
        assert!(tiny.refusal("tokenizer.json").contains(cause), "{cause}");
    }
    tiny.write_tokenizer(json!({}));
    tiny.weights.remove("h.1.mlp.c_fc.bias");
    tiny.write_weights();
    assert!(tiny.refusal("model.safetensors").contains("h.1.mlp.c_fc.bias"));
}
