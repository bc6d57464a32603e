//! S3-compatible storage.

use object_store::aws::{AmazonS3, AmazonS3Builder};
use object_store::{ClientOptions, RetryConfig};
use pinwheel_model::{Code, Error, Result};
use std::time::Duration;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
/// Long enough for the largest file.
const TRANSFER_TIMEOUT: Duration = Duration::from_secs(120);
const RETRIES: usize = 2;

// An empty value counts as none, since Compose and Kubernetes pass one for a setting that was left out.
#[derive(clap::Parser)]
pub struct Bucket {
    /// S3-compatible storage to keep the files in, such as https://s3.eu-west-1.amazonaws.com. Without it, the data folder
    #[arg(long, env = "PINWHEEL_S3_ENDPOINT", value_name = "URL")]
    s3_endpoint: Option<String>,
    /// The bucket, which must exist
    #[arg(long, env = "PINWHEEL_S3_BUCKET", value_name = "NAME")]
    s3_bucket: Option<String>,
    /// The id of the access key
    #[arg(long, env = "PINWHEEL_S3_ACCESS_KEY", hide_env_values = true, value_name = "ID")]
    s3_access_key: Option<String>,
    /// Its secret
    #[arg(long, env = "PINWHEEL_S3_SECRET_KEY", hide_env_values = true, value_name = "SECRET")]
    s3_secret_key: Option<String>,
    /// The bucket's region [default: us-east-1]
    #[arg(long, env = "PINWHEEL_S3_REGION", value_name = "NAME")]
    s3_region: Option<String>,
}

impl std::fmt::Debug for Bucket {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Bucket")
            .field("endpoint", &self.s3_endpoint)
            .field("name", &self.s3_bucket)
            .finish_non_exhaustive()
    }
}

impl Bucket {
    pub fn from_environment() -> Self {
        clap::Parser::parse_from(["pinwheel"])
    }

    /// `None` if nothing is set. Without keys the client would ask a cloud's metadata address, so they are required.
    pub(crate) fn client(&self) -> Result<Option<AmazonS3>> {
        let given = |value: &Option<String>| value.clone().filter(|value| !value.is_empty());
        let values = [&self.s3_endpoint, &self.s3_bucket, &self.s3_access_key, &self.s3_secret_key].map(given);
        let [endpoint, bucket, access_key, secret_key] = match values {
            [None, None, None, None] => return Ok(None),
            [Some(endpoint), Some(bucket), Some(access), Some(secret)] => [endpoint, bucket, access, secret],
            _ => {
                let names = ["ENDPOINT", "BUCKET", "ACCESS_KEY", "SECRET_KEY"].iter().zip(values);
                let missing = names.filter(|(_, value)| value.is_none()).map(|(name, _)| format!("PINWHEEL_S3_{name}"));
                return Err(invalid(format!("S3 storage also needs {}.", Vec::from_iter(missing).join(" and "))));
            }
        };
        // The client panics at the first call on an address or a key that does not fit into a request.
        let address = format!("{}/{bucket}", endpoint.trim_end_matches('/')).parse::<tonic::transport::Uri>().ok();
        let is_plain = match address.as_ref().and_then(|address| address.scheme_str()) {
            Some(scheme @ ("http" | "https")) => scheme == "http",
            _ => return Err(invalid("The S3 endpoint must be an http:// or https:// address, and the bucket a name.")),
        };
        let region = given(&self.s3_region).unwrap_or("us-east-1".into());
        if ![&access_key, &region].iter().all(|text| text.bytes().all(|byte| byte.is_ascii_graphic())) {
            return Err(invalid("The S3 access key or region has a space, a line break or a letter beyond ASCII."));
        }
        let options = ClientOptions::new()
            .with_allow_http(is_plain)
            // Loading them fails on a system that has none.
            .with_no_system_certificates(is_plain)
            .with_connect_timeout(CONNECT_TIMEOUT)
            .with_timeout(TRANSFER_TIMEOUT);
        let client = AmazonS3Builder::new()
            .with_endpoint(endpoint)
            .with_bucket_name(bucket)
            .with_region(region)
            .with_access_key_id(access_key)
            .with_secret_access_key(secret_key)
            .with_client_options(options)
            .with_retry(RetryConfig { max_retries: RETRIES, retry_timeout: CONNECT_TIMEOUT, ..Default::default() });
        client.build().map(Some).map_err(|cause| invalid(format!("S3 storage cannot be used: {cause}.")))
    }
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(Code::ParamsInvalid, message)
}

#[test]
fn settings_are_all_or_nothing() {
    let client = |values: [&str; 4]| {
        let [s3_endpoint, s3_bucket, s3_access_key, s3_secret_key] = values.map(|value| Some(value.to_owned()));
        let bucket = Bucket { s3_endpoint, s3_bucket, s3_access_key, s3_secret_key, s3_region: None };
        assert!(!format!("{bucket:?}").contains("hush"));
        bucket.client().map(|client| client.is_some()).map_err(|error| error.message)
    };
    assert_eq!(client(["", "", "", ""]), Ok(false));
    assert_eq!(client(["http://127.0.0.1:1", "files", "id", "hush"]), Ok(true));
    assert_eq!(
        client(["http://127.0.0.1:1", "files", "", ""]).unwrap_err(),
        "S3 storage also needs PINWHEEL_S3_ACCESS_KEY and PINWHEEL_S3_SECRET_KEY."
    );
    assert!(client(["", "files", "id", "hush"]).unwrap_err().contains("ENDPOINT"));
    assert!(client(["127.0.0.1:1", "files", "id", "hush"]).unwrap_err().contains("http://"));
    assert!(client(["http://127.0.0.1:1", "my files", "id", "hush"]).is_err());
    assert!(client(["http://127.0.0.1:1", "files", "id\n", "hush"]).unwrap_err().contains("line break"));
}
