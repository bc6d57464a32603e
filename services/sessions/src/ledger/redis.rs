//! Two hashes, `holders` and `leases`; and for each session a hash `record:ID` and a string `journal:ID`.
//!
//! Whatever checks and then writes is one script. Only Redis's clock is read, so those of the replicas need not agree.

use super::{Holder, JOURNAL, LEASE_TIME, Lease, Record, TAIL_BYTES, Write, Written};
use pinwheel_kit::store_unavailable;
use pinwheel_model::{Code, Error, Result, json_text};
use redis::aio::ConnectionManager;
use redis::{AsyncCommands, FromRedisValue, Script, ScriptInvocation};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// A holder's entry is the time of its expiry, a space, and JSON.
const PRELUDE: &str = "
    local holders, leases, erased, record, journal = unpack(KEYS)
    local time = redis.call('TIME')
    local now = time[1] * 1000 + math.floor(time[2] / 1000)
    local function lasts(entry) return entry and tonumber(entry:match('^%d+')) > now end
    local function is_alive(name) return lasts(redis.call('HGET', holders, name)) end
    -- A full Redis refuses a script's first write only, and never a deletion.
    local function even_if_full() redis.call('HDEL', holders, '') end
";

macro_rules! script {
    ($name:ident, $body:literal) => {
        static $name: LazyLock<Script> = LazyLock::new(|| Script::new(&[PRELUDE, $body].concat()));
    };
}

script!(
    ANNOUNCE,
    "local was_alive = is_alive(ARGV[1])
     even_if_full()
     redis.call('HSET', holders, ARGV[1], string.format('%.0f %s', now + ARGV[2], ARGV[3]))
     return was_alive and 1 or 0"
);
script!(
    HOLDERS,
    "local all, alive = redis.call('HGETALL', holders), {}
     for i = 1, #all, 2 do
       if lasts(all[i + 1]) then
         table.insert(alive, all[i])
         table.insert(alive, all[i + 1]:match(' (.*)'))
       else
         redis.call('HDEL', holders, all[i])
       end
     end
     return alive"
);
script!(
    PASS,
    "local id, old, new = ARGV[1], ARGV[2], ARGV[3]
     local from, to = old:match('%-(.*)'), new:match('%-(.*)')
     if redis.call('HGET', leases, id) ~= old or (to ~= '' and to ~= from and is_alive(from)) then return 0 end
     even_if_full()
     redis.call('HSET', leases, id, new)
     return 1"
);
script!(
    ERASE,
    "if redis.call('HGET', leases, ARGV[1]) == ARGV[2] then
       redis.call('DEL', record, journal)
       redis.call('HDEL', leases, ARGV[1])
       -- An earlier holder may yet wake, and must not take this for a loss of data.
       if not ARGV[2]:match('^1%-') then redis.call('SET', erased, '', 'EX', 86400) end
     end"
);
script!(
    CLAIM,
    "even_if_full()
     if redis.call('EXISTS', erased) == 0 then redis.call('HSETNX', leases, ARGV[1], ARGV[2]) end"
);
script!(
    WRITE,
    "local lease = redis.call('HGET', leases, ARGV[1])
     if (lease and lease ~= ARGV[2]) or redis.call('EXISTS', erased) == 1 then return 2 end
     if ARGV[3] == 'append' and (not lease or redis.call('STRLEN', journal) ~= tonumber(ARGV[4])) then return 1 end
     if not lease then redis.call('HSET', leases, ARGV[1], ARGV[2]) end
     for i = 3, #ARGV, 3 do
       local verb, part, bytes = ARGV[i], ARGV[i + 1], ARGV[i + 2]
       if verb == 'append' then redis.call('APPEND', journal, bytes)
       elseif verb == 'remove' then redis.call('HDEL', record, part)
       elseif part == 'journal' then redis.call('SET', journal, bytes)
       else redis.call('HSET', record, part, bytes) end
     end
     return 0"
);

pub struct Redis {
    connection: ConnectionManager,
    prefix: String,
}

fn failed(error: redis::RedisError) -> Error {
    let is_full = error.code() == Some("OOM");
    let unavailable = store_unavailable("Redis server", error);
    if is_full { Error::new(Code::Io, "The Redis server has no memory left.") } else { unavailable }
}

impl Redis {
    pub fn new(connection: ConnectionManager, prefix: String) -> Self {
        Self { connection, prefix }
    }

    fn keys(&self, id: &str) -> [String; 5] {
        ["holders".into(), "leases".into(), format!("erased:{id}"), format!("record:{id}"), format!("journal:{id}")]
            .map(|key: String| format!("{}{key}", self.prefix))
    }

    async fn run<T: FromRedisValue>(
        &self,
        script: &Script,
        id: &str,
        add_arguments: impl FnOnce(&mut ScriptInvocation),
    ) -> Result<T> {
        let mut call = script.key(&self.keys(id));
        add_arguments(&mut call);
        call.invoke_async(&mut self.connection.clone()).await.map_err(failed)
    }

    pub async fn announce(&self, name: &str, holder: &Holder) -> Result<bool> {
        self.run(&ANNOUNCE, "", |call| _ = call.arg((name, LEASE_TIME.as_millis() as u64, json_text(holder)))).await
    }

    pub async fn retire(&self, name: &str) -> Result<()> {
        let [holders, ..] = self.keys("");
        self.connection.clone().hdel(holders, name).await.map_err(failed)
    }

    pub async fn holders(&self) -> Result<BTreeMap<String, Holder>> {
        let alive: BTreeMap<String, String> = self.run(&HOLDERS, "", |_| {}).await?;
        Ok(alive.into_iter().filter_map(|(name, json)| Some((name, serde_json::from_str(&json).ok()?))).collect())
    }

    pub async fn leases(&self) -> Result<BTreeMap<String, Lease>> {
        let [_, leases, ..] = self.keys("");
        let all: BTreeMap<String, String> = self.connection.clone().hgetall(leases).await.map_err(failed)?;
        Ok(all.into_iter().filter_map(|(id, lease)| Some((id, Lease::parse(&lease)?))).collect())
    }

    pub async fn lease(&self, id: &str) -> Result<Option<Lease>> {
        let [_, leases, ..] = self.keys(id);
        let lease: Option<String> = self.connection.clone().hget(leases, id).await.map_err(failed)?;
        Ok(lease.as_deref().and_then(Lease::parse))
    }

    pub async fn pass(&self, id: &str, old: &Lease, new: &Lease) -> Result<bool> {
        self.run(&PASS, id, |call| _ = call.arg((id, old.text(), new.text()))).await
    }

    pub async fn erase(&self, id: &str, lease: &Lease) -> Result<()> {
        self.run(&ERASE, id, |call| _ = call.arg((id, lease.text()))).await
    }

    pub async fn write(&self, id: &str, lease: &Lease, writes: &[Write]) -> Result<Written> {
        let outcome = self.run(&WRITE, id, |call| {
            call.arg((id, lease.text()));
            for write in writes {
                match write {
                    Write::Append(at, bytes) => call.arg("append").arg(*at).arg(bytes),
                    Write::Put(part, bytes) => call.arg("put").arg(part).arg(bytes),
                    Write::Remove(part) => call.arg("remove").arg(part).arg(""),
                };
            }
        });
        let outcome = outcome.await;
        if outcome.as_ref().is_err_and(|error| error.code == Code::Io) {
            // Without a record it cannot be resumed, but without a lease no other replica could find it.
            let () = self.run(&CLAIM, id, |call| _ = call.arg((id, lease.text()))).await?;
        }
        Ok(match outcome? {
            0u8 => Written::Whole,
            1 => Written::Behind,
            _ => Written::Fenced,
        })
    }

    pub async fn record(&self, id: &str) -> Result<Record> {
        let [.., record, journal] = self.keys(id);
        let mut read = redis::pipe();
        read.atomic().hgetall(record).get(journal);
        let (mut record, journal): (Record, Option<Vec<u8>>) =
            read.query_async(&mut self.connection.clone()).await.map_err(failed)?;
        record.extend(journal.map(|journal| (JOURNAL.into(), journal)));
        Ok(record)
    }

    pub async fn glance(&self, id: &str, part: &str) -> Result<(Vec<u8>, Vec<u8>)> {
        let [.., record, journal] = self.keys(id);
        let mut read = redis::pipe();
        read.hget(record, part).getrange(journal, -(TAIL_BYTES as isize), -1);
        let (part, tail): (Option<Vec<u8>>, Vec<u8>) =
            read.query_async(&mut self.connection.clone()).await.map_err(failed)?;
        Ok((part.unwrap_or_default(), tail))
    }
}
