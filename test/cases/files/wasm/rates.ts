export const TAX: f64 = 0.25;
