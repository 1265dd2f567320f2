// AssemblyScript, compiled to WebAssembly when the function is created.
const RADIANS: f64 = Math.PI / 180;

function hav(degrees: f64): f64 {
  return Math.sin((degrees * RADIANS) / 2) ** 2;
}

export function km_wasm(lat1: f64, lon1: f64, lat2: f64, lon2: f64): f64 {
  const h = hav(lat2 - lat1) + Math.cos(lat1 * RADIANS) * Math.cos(lat2 * RADIANS) * hav(lon2 - lon1);
  return 2 * 6371 * Math.asin(Math.sqrt(h));
}
