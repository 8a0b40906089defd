//! Other checkpoints of the family, and damaged ones.

use std::collections::{HashMap, HashSet};
use std::fs;

use mindtrack_attention::{Device, Error, Gpt2, Precision};
use mindtrack_core::attention::{Attention, Head, Shape};
use ndarray::Array3;
use serde_json::{Value, json};
use tch::{Kind, Tensor};
use tempfile::TempDir;

use crate::{EXACT, assert_close, plan, whole_map};

const SHAPE: Shape = Shape { layers: 3, heads: 2, window: 256 };
const WIDTH: i64 = 10;
const INNER: i64 = 14;
const TOKENS: [u32; 7] = [0, 2, 1, 3, 3, 1, 0];

/// A small model that differs from GPT-2 in every way that the family allows.
struct Tiny {
    folder: TempDir,
    weights: HashMap<String, Tensor>,
}

impl Tiny {
    fn new() -> Self {
        let mut shapes = vec![
            ("wte.weight".to_owned(), vec![4, WIDTH]),
            ("wpe.weight".to_owned(), vec![SHAPE.window as i64, WIDTH]),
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
        let scattered = |(seed, (name, shape)): (usize, (String, Vec<i64>))| {
            let steps = Tensor::arange(shape.iter().product::<i64>(), tch::kind::DOUBLE_CPU);
            (
                name,
                ((steps + seed as f64).square().sin() * 0.8).view(&shape[..]).to_kind(Kind::Half),
            )
        };
        let weights = shapes.into_iter().enumerate().map(scattered).collect();
        let tiny = Self { folder: tempfile::tempdir().unwrap(), weights };
        tiny.write_weights();
        tiny.write_config(json!({}));
        let vocab = json!({".": 0, "cats": 1, "purr": 2, "?": 3});
        let model = json!({"type": "WordLevel", "vocab": vocab, "unk_token": "?"});
        let tokenizer = json!({"model": model, "pre_tokenizer": {"type": "Whitespace"}});
        tiny.write("tokenizer.json", tokenizer.to_string());
        tiny
    }

    fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join(file), content).unwrap();
    }

    fn write_weights(&self) {
        let named =
            self.weights.iter().map(|(name, tensor)| (format!("transformer.{name}"), tensor));
        let path = self.folder.path().join("model.safetensors");
        Tensor::write_safetensors(&named.collect::<Vec<_>>(), path).unwrap();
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
        let model = Gpt2::load(self.folder.path(), Device::Cpu, precision)?;
        model.prepare(&plan([Head::new(SHAPE.layers, 1)]))?;
        Ok(model)
    }

    /// `[from, to, head]`, by the textbook's forward pass.
    fn plain_map(&self) -> Array3<f32> {
        let weight = |name: &str| self.weights[name].to_kind(Kind::Float);
        let (count, heads) = (TOKENS.len() as i64, SHAPE.heads as i64);
        let mut x = weight("wte.weight")
            .index_select(0, &Tensor::from_slice(&TOKENS.map(i64::from)))
            + weight("wpe.weight").narrow(0, 0, count);
        let future = Tensor::ones([count, count], (Kind::Bool, tch::Device::Cpu)).triu(1);
        let mut maps = Vec::new();
        for layer in 0..SHAPE.layers {
            let part = |name: &str, part: &str| weight(&format!("h.{layer}.{name}.{part}"));
            let linear = |name, x: Tensor| x.matmul(&part(name, "weight")) + part(name, "bias");
            let norm = |name, x: &Tensor| {
                x.layer_norm(
                    [WIDTH],
                    Some(part(name, "weight")),
                    Some(part(name, "bias")),
                    0.01,
                    false,
                )
            };
            let qkv = linear("attn.c_attn", norm("ln_1", &x))
                .view([count, 3, heads, -1])
                .permute([1, 2, 0, 3]);
            let scale = ((WIDTH / heads) as f64).sqrt() * (layer + 1) as f64;
            let logits = qkv.get(0).matmul(&qkv.get(1).transpose(1, 2)) / scale;
            let map = logits.masked_fill(&future, f64::NEG_INFINITY).softmax(-1, Kind::Float);
            x += linear("attn.c_proj", map.matmul(&qkv.get(2)).transpose(0, 1).flatten(1, 2));
            x = &x + linear("mlp.c_proj", linear("mlp.c_fc", norm("ln_2", &x)).gelu("tanh"));
            maps.push(map);
        }
        let values = Vec::try_from(Tensor::cat(&maps, 0).permute([1, 2, 0]).flatten(0, 2)).unwrap();
        Array3::from_shape_vec((TOKENS.len(), TOKENS.len(), SHAPE.layers * SHAPE.heads), values)
            .unwrap()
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
    for (precision, tolerance) in
        [(Precision::F32, 1e-5), (Precision::Bf16, 0.05), (Precision::Int8, 0.1)]
    {
        let model = tiny.load(precision).unwrap();
        assert_eq!(model.shape(), SHAPE);
        assert_eq!(model.tokenize("cats purr").unwrap()[1].id, 2);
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
    tiny.weights.remove("h.1.mlp.c_fc.bias");
    tiny.write_weights();
    assert!(tiny.refusal("model.safetensors").contains("h.1.mlp.c_fc.bias"));
}
