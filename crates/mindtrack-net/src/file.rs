//! The weights file: safetensors, with a byte for each weight, and a table of contents in JSON.

use std::collections::BTreeMap;

use ndarray::{Array1, Axis};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};

use crate::{Error, Layer, Layout, Network};

/// The name of the table that holds the [`Contents`].
const CONTENTS: &str = "contents";

/// All the networks that were fitted to one language model.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Networks {
    /// That model's fingerprint.
    pub fingerprint: u64,
    /// The networks.
    pub by_name: BTreeMap<String, Network>,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    fingerprint: u64,
    /// By network and by layer.
    layouts: BTreeMap<String, BTreeMap<String, Layout>>,
}

impl Networks {
    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(file: &[u8]) -> Result<Self, Error> {
        let file = SafeTensors::deserialize(file)?;
        let Contents { fingerprint, layouts } =
            serde_json::from_slice(file.tensor(CONTENTS)?.data())?;
        let mut networks = Self { fingerprint, by_name: BTreeMap::new() };
        for (network, layouts) in layouts {
            let layers = &mut networks.by_name.entry(network.clone()).or_default().layers;
            for (name, layout) in layouts {
                let layer = read_layer(&file, &format!("{network}/{name}"), layout)?;
                layers.insert(name, layer);
            }
        }
        Ok(networks)
    }

    /// The file. Equal networks give equal bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut contents = Contents { fingerprint: self.fingerprint, layouts: BTreeMap::new() };
        let mut tables = Vec::new();
        for (network, Network { layers }) in &self.by_name {
            let layouts = contents.layouts.entry(network.clone()).or_default();
            for (name, layer) in layers {
                layouts.insert(name.clone(), layer.layout.clone());
                let steps = layer.weights() / layer.scales.view().insert_axis(Axis(1));
                let bytes = steps.iter().map(|step| (step.round() as i8).cast_unsigned()).collect();
                let name = format!("{network}/{name}");
                tables.push((format!("{name}/weights"), Dtype::I8, steps.shape().to_vec(), bytes));
                for (part, numbers) in [("scales", &layer.scales), ("bias", &layer.bias)] {
                    let bytes = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
                    tables.push((format!("{name}/{part}"), Dtype::F32, vec![numbers.len()], bytes));
                }
            }
        }
        let contents = serde_json::to_vec(&contents)?;
        tables.push((CONTENTS.to_owned(), Dtype::U8, vec![contents.len()], contents));
        let views = tables.iter().map(|(name, kind, shape, bytes)| {
            Ok((name, TensorView::new(*kind, shape.clone(), bytes)?))
        });
        Ok(safetensors::serialize(views.collect::<Result<Vec<_>, Error>>()?, None)?)
    }
}

fn read_layer(file: &SafeTensors<'_>, name: &str, layout: Layout) -> Result<Layer, Error> {
    let bytes = |part: &str| file.tensor(&format!("{name}/{part}")).map(|table| table.data());
    let floats = |bytes: &[u8]| -> Array1<f32> {
        bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
    };
    let (scales, bias) = (floats(bytes("scales")?), floats(bytes("bias")?));
    let steps: Vec<i8> = bytes("weights")?.iter().map(|byte| byte.cast_signed()).collect();
    if steps.len() != scales.len() * bias.len() {
        return Err(Error::Layer(name.to_owned()));
    }
    let mut layer = Layer::from_steps(&steps, scales, bias);
    layer.layout = layout;
    Ok(layer)
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn a_file_holds_its_networks_exactly() {
        let layer = Layer::new(array![[0.3, -0.71, 0.002], [0.0, 0.0, 0.0]], array![1.0, 2.0, 3.0]);
        let layer =
            layer.on_features(vec![("pair".into(), 2)], &array![5.0, 0.0], &array![0.3, 1.0]);
        let network = Network { layers: [("hidden".to_owned(), layer)].into() };
        let networks =
            Networks { fingerprint: u64::MAX, by_name: [("one".into(), network)].into() };
        let file = networks.to_bytes().unwrap();
        assert_eq!(Networks::from_bytes(&file).unwrap(), networks);
        assert!(matches!(Networks::from_bytes(&file[..file.len() - 1]), Err(Error::File(_))));
    }
}
