//! What a build may leave out. The functions are always there, so that one header serves every build.

use crate::status::{ApiError, MAODIAN_ERROR_UNKNOWN};

/// Returns `$body` from the enclosing function or closure, or without the feature, an error that names it.
macro_rules! with_feature {
    ($feature:literal, $body:block) => {{
        #[cfg(feature = $feature)]
        return $body;
        #[cfg(not(feature = $feature))]
        $crate::status::ApiResult::<()>::Err($crate::features::left_out($feature))
    }};
}
pub(crate) use with_feature;

pub(crate) fn left_out(feature: &str) -> ApiError {
    let option = feature.to_uppercase().replace('-', "_");
    let text = format!("this library was built without its `{feature}` feature, which is MAODIAN_{option} in CMake");
    ApiError::new(MAODIAN_ERROR_UNKNOWN, text)
}
